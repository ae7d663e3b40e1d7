import { InputError, UsageError } from "../common/errors.js";
import { checkOptions } from "../common/option-table.js";
import { seededRandom } from "../common/random.js";
import type { DecisionOptions } from "../prominence/options.js";
import type { Example, Progress } from "../speech/voice.js";
import { AVAILABLE_TIERS, type AvailableTiers, availableTiersOf, offers } from "./available-tiers.js";
import { CUE_NAMES, type CueName, isAmongCues } from "./cues.js";
import { FEATURE_SETS, featureNames } from "./features/index.js";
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
  const lacking = options.cues?.find((cue) => !cuesOf(method, options).includes(cue));
  if (lacking) throw new UsageError(`The ${recipe.features} features have none of ${lacking}. Leave it out of --cues.`);
  const { hasThreeLevels, marksOneFocus, marksWholeWords } = surveyLabels(examples);
  const design: Design = { method, ...recipe, levels: hasThreeLevels && options.levels !== 2 ? 3 : 2 };
  const tuning = Object.fromEntries(
    Object.entries(system.tuning).map(([key, usual]) => [key, options[key as keyof Hyperparameters] ?? usual]),
  );

  const kinds = tiersToFit(recipe, examples, options.fallbacks === false ? allExamples : undefined);
  const fits = kinds.map((tiers, done) =>
    fitLearner(
      design,
      tiers,
      examples.filter(({ voice }) => offers(voice, tiers)),
      {
        ...tuning,
        prune: options.prune,
        cues: options.cues,
        marksWholeWords,
        random: seededRandom(options.seed ?? SUPERVISED_OPTIONS.seed.default),
        progress: (share) => progress?.((done + share) / kinds.length),
      },
    ),
  );
  progress?.(1);
  return { ...design, focus: Boolean(options.focus || (system.findsFocus && marksOneFocus)), fits };
}

/** Those that a system has features of. */
export function cuesOf(method: SystemName, options: SupervisedOptions): CueName[] {
  const names = featureNames(recipeOf(options.features ?? SYSTEMS[method].features, options));
  return CUE_NAMES.filter((cue) => names.some((name) => isAmongCues(name, [cue])));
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
function tiersToFit(
  { unit, features }: Recipe,
  examples: readonly Example[],
  uses?: readonly Example[],
): AvailableTiers[] {
  if (unit === "word" && !FEATURE_SETS[features].readsSyllables) return ["words"];
  const isCommon = (tiers: AvailableTiers) =>
    2 * examples.filter(({ voice }) => offers(voice, tiers)).length > examples.length;
  const kinds = AVAILABLE_TIERS.filter((tiers) => {
    if (tiers === "words" || tiers === "audio") return isCommon(tiers) && (tiers === "words" || unit !== "word");
    return isCommon(tiers) && examples.some(({ voice }) => availableTiersOf(voice) === tiers);
  });
  return kinds.filter(
    (kind) => uses?.some(({ voice }) => kind === kinds.find((tiers) => offers(voice, tiers))) ?? true,
  );
}
