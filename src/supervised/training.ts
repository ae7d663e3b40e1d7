import { InputError } from "../common/errors.js";
import { checkOptions } from "../common/option-table.js";
import { seededRandom } from "../common/random.js";
import type { DecisionOptions } from "../prominence/options.js";
import type { Example, Progress } from "../speech/voice.js";
import { EVIDENCE, type Evidence, evidenceOf, offers } from "./evidence.js";
import { FEATURE_SETS } from "./features/index.js";
import { fitLearner } from "./fit.js";
import { surveyLabels } from "./labels.js";
import { recipeOf } from "./model.js";
import { SUPERVISED_OPTIONS, type SupervisedOptions } from "./options.js";
import { type Hyperparameters, SYSTEMS, type SystemName } from "./systems.js";
import type { Design, Recipe, SupervisedModel } from "./types.js";

export function trainSystem(
  method: SystemName,
  allExamples: readonly Example[],
  options: SupervisedOptions & DecisionOptions,
  progress?: Progress,
): SupervisedModel {
  checkOptions(SUPERVISED_OPTIONS, options);
  const system = SYSTEMS[method];
  const recipe = recipeOf(options.features ?? system.features, options);
  const examples = allExamples.filter(({ voice, reference }) =>
    voice.utterances.some((span) => reference.covers(span)),
  );
  checkTiers(method, recipe, examples);
  const { hasThreeLevels, marksOneFocus, marksWholeWords } = surveyLabels(examples);
  const design: Design = { method, ...recipe, levels: hasThreeLevels && options.levels !== 2 ? 3 : 2 };
  const tuning = Object.fromEntries(
    Object.entries(system.tuning).map(([key, usual]) => [key, options[key as keyof Hyperparameters] ?? usual]),
  );

  const kinds = evidenceToFit(recipe, examples, options.fallbacks === false ? allExamples : undefined);
  const fits = kinds.map((evidence, done) =>
    fitLearner(
      design,
      evidence,
      examples.filter(({ voice }) => offers(voice, evidence)),
      {
        ...tuning,
        prune: options.prune,
        marksWholeWords,
        random: seededRandom(options.seed ?? SUPERVISED_OPTIONS.seed.default),
        progress: (share) => progress?.((done + share) / kinds.length),
      },
    ),
  );
  progress?.(1);
  return { ...design, focus: Boolean(options.focus || (system.findsFocus && marksOneFocus)), fits };
}

function checkTiers(method: SystemName, { unit }: Recipe, examples: readonly Example[]): void {
  const wordless = examples.find(({ voice }) => !voice.hasWords);
  if (unit === "word" && wordless) {
    throw new InputError(
      `${wordless.recording} has no tier of timed words, which ${method} measures. Name it with --tier, or use --unit syllable.`,
    );
  }
  if (unit === "estimated-syllable" && examples.length > 0 && !examples.some(({ voice }) => offers(voice, "phones"))) {
    throw new InputError(
      "--unit estimated-syllable needs tiers of words and phones, and no labelled recording has both. Use --unit syllable.",
    );
  }
}

/** The kinds of file to fit for: those among the examples and, unless `uses` lists all there will be, poorer ones. */
function evidenceToFit(
  { unit, features }: Recipe,
  examples: readonly Example[],
  uses?: readonly Example[],
): Evidence[] {
  if (unit === "word" && !FEATURE_SETS[features].readsSyllables) return ["words"];
  const isCommon = (evidence: Evidence) =>
    2 * examples.filter(({ voice }) => offers(voice, evidence)).length > examples.length;
  const kinds = EVIDENCE.filter((evidence) => {
    if (evidence === "words" || evidence === "audio")
      return isCommon(evidence) && (evidence === "words" || unit !== "word");
    return isCommon(evidence) && examples.some(({ voice }) => evidenceOf(voice) === evidence);
  });
  return kinds.filter(
    (kind) => uses?.some(({ voice }) => kind === kinds.find((evidence) => offers(voice, evidence))) ?? true,
  );
}
