/** The annotators' labels on the words of their files, for which no recording is needed. */
import type { Speaker } from "../annotation/model.js";
import { findSpeakers } from "../annotation/speakers.js";
import { InputError, UsageError } from "../common/errors.js";
import { RECORDING_OPTIONS } from "../detection/options.js";
import { type Failure, failureOf } from "../files/failures.js";
import { readVersions } from "../files/source.js";
import { wordUtterances } from "../speech/utterances.js";
import { casesOf } from "../training/cases.js";
import { checkLabels } from "../training/coverage.js";
import { labelledAmong, originOf, referenceTiersOf } from "../training/examples.js";
import type { TimedWords } from "../training/units.js";
import { refuseMethodOptions } from "./checks.js";
import type { Experiment } from "./experiment.js";
import type { EvaluateOptions } from "./options.js";

export function annotatorsExperiment(options: EvaluateOptions): Experiment {
  const { reference: names = [] } = options;
  if (names.length < 2)
    throw new UsageError("--annotators-alone needs a --reference tier for each of several annotators.");
  refuseMethodOptions(options, "needs the recordings, and only the annotators are compared");
  const reading = { ...options, outputTier: names[0] };

  return async (inputs) => {
    const tiers = referenceTiersOf(options);
    const examples = [];
    const failures: Failure[] = [];
    for (const input of inputs) {
      const { path, format, problem } = input;
      try {
        if (!format && problem) throw new InputError(problem);
        const { document } = await readVersions(input, reading);
        if (!tiers.areIn(document, path, reading) || !document) continue;
        const speakers = findSpeakers(document, reading);
        if (speakers.length === 0) throw new InputError(NEEDS_WORDS);
        for (const speaker of speakers) {
          const voice = timedWordsOf(speaker, options);
          const annotators = tiers.read(
            document,
            speaker,
            path,
            voice.utterances.flatMap(({ words }) => words),
          );
          examples.push({ voice, annotators, ...originOf(speaker, path) });
        }
      } catch (error) {
        if (error instanceof UsageError) throw error;
        failures.push(failureOf(path, error));
      }
    }
    const notes = options.annotatorsAlone ? [] : ["No recording was found, so only the annotators are compared."];
    const labelled = labelledAmong({ examples, notes, failures }, tiers, options);
    const cases = casesOf(labelled.examples, options);
    checkLabels(cases, options);
    return { options, labelled, cases, findings: { methods: {}, comparisons: [] } };
  };
}

const NEEDS_WORDS = "Without its recording, labels can be compared only on a tier of words. Name one with --tier.";

/** Words with made-up times will do, since the labels hang on them. */
function timedWordsOf({ words, passages = [], utterances }: Speaker, options: EvaluateOptions): TimedWords {
  const tokens = passages.flatMap((passage) => passage.tokens).filter(({ kind }) => kind === "word");
  const units = words ?? tokens.flatMap(({ annotation }) => annotation ?? []);
  if (units.length === 0) throw new InputError(NEEDS_WORDS);
  const minPause = options.minPause ?? RECORDING_OPTIONS.minPause.default;
  return { hasWords: true, utterances: wordUtterances(units, { annotated: utterances, minPause }) };
}
