/** Compares methods with people's labels, and the people with each other. */
import { checkOptions } from "../common/option-table.js";
import { citedSettings } from "../common/option-text.js";
import { VERSION } from "../common/version.js";
import { findInputs } from "../files/inputs.js";
import type { Input } from "../files/types.js";
import { isPairwise } from "../training/annotators.js";
import { coverageOf } from "../training/coverage.js";
import { type RunStage, silently } from "../training/stages.js";
import { annotatorsExperiment } from "./annotators-alone.js";
import { boundariesExperiment } from "./boundaries.js";
import type { Experiment } from "./experiment.js";
import { annotatorAgreement } from "./metrics/annotators.js";
import { EVALUATE_OPTIONS, type EvaluateOptions } from "./options.js";
import { prominenceExperiment } from "./prominence.js";
import type { Evaluation } from "./types.js";

/** A file that cannot be read is left out, and listed in `failures`. `onInputs` may refuse them before the work. */
export async function evaluate(
  paths: readonly string[],
  given: EvaluateOptions,
  runStage: RunStage = silently,
  onInputs?: (inputs: readonly Input[]) => void,
): Promise<Evaluation> {
  checkOptions(EVALUATE_OPTIONS, given);
  const asked = await experimentFor(given);
  const inputs = await findInputs(paths, { ...given, purpose: "read" });
  onInputs?.(inputs);
  const { reference: names = [] } = given;
  const hasOnlyAnnotators = names.length > 1 && inputs.every(({ audioPath }) => !audioPath);
  const experiment = hasOnlyAnnotators ? annotatorsExperiment(given) : asked;
  const { options, labelled, cases, findings } = await experiment(inputs, runStage);
  const annotators = annotatorAgreement(cases, options);
  return {
    citation: `3PRO ${VERSION}; evaluate; ${citedSettings(EVALUATE_OPTIONS, options)}`,
    task: options.boundaries ? "boundaries" : "prominence",
    material: {
      ...coverageOf(cases, labelled.leftOut, options),
      ...(isPairwise(options) && { reference: `each of tiers "${names.join('", "')}"` }),
    },
    ...findings,
    ...(annotators && { annotators }),
    notes: labelled.notes,
    failures: labelled.failures,
  };
}

async function experimentFor(options: EvaluateOptions): Promise<Experiment> {
  if (options.annotatorsAlone) return annotatorsExperiment(options);
  return options.boundaries ? boundariesExperiment(options) : prominenceExperiment(options);
}
