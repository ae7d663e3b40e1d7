import { InputError } from "../common/errors.js";
import type { Voice } from "../speech/voice.js";
import type { Value } from "./features/feature-set.js";
import { featureNames, measure } from "./features/index.js";
import { recipeOf } from "./model.js";
import type { FeatureOptions } from "./options.js";
import type { FeatureSetName } from "./systems.js";
import { unitsOf } from "./units.js";

/** One row for each unit of a voice, with the features that a system would be given. */
export function featureTable(
  voice: Voice,
  options: FeatureOptions & { readonly features: FeatureSetName },
): { columns: string[]; rows: Value[][] } {
  const recipe = recipeOf(options.features, options);
  if (recipe.unit === "word" && !voice.hasWords) {
    throw new InputError(
      `The ${recipe.features} features are measured on words, and the recording has no timed words. ` +
        "Align the words first, or use --unit syllable.",
    );
  }
  const units = unitsOf(voice, recipe);
  const rows = measure(voice, units, recipe).flatMap((utterance, at) =>
    utterance.map((values, index) => {
      const { start, end, label, word } = units[at][index];
      return [at + 1, start, end, label, voice.hasWords ? word.label : "", ...values];
    }),
  );
  return { columns: ["utterance", "start", "end", "label", "word", ...featureNames(recipe)], rows };
}
