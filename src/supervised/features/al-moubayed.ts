/** The six vowel and seven word features of Al Moubayed et al., section 4, made relative to the utterance. */
import { durationOf, type Span } from "../../common/span.js";
import { mean } from "../../common/statistics.js";
import type { Unit } from "../units.js";
import type { Feature, FeatureSet } from "./feature-set.js";
import { logDuration } from "./utterance-contours.js";

function acoustics(prefix: string, spanOf: (unit: Unit) => Span): Record<string, Feature> {
  return {
    [`${prefix}_log_duration`]: (unit) => logDuration(spanOf(unit)),
    [`${prefix}_pitch`]: (unit, contours) => mean(contours.standardContour("pitch", spanOf(unit))),
    [`${prefix}_pitch_change`]: (unit, contours) => {
      const pitch = contours.standardContour("pitch", spanOf(unit));
      return mean(pitch.subarray(1).map((value, before) => Math.abs(value - pitch[before])));
    },
    [`${prefix}_loudness`]: (unit, contours) => mean(contours.contour("loudness", spanOf(unit))),
    [`${prefix}_tilt`]: (unit, contours) => mean(contours.standardContour("tilt", spanOf(unit))),
  };
}

export const alMoubayed: FeatureSet = {
  features: () => ({
    vowel_type: ({ syllable }) => syllable.nucleus.label,
    ...acoustics("vowel", ({ syllable }) => syllable.nucleus),
    ...acoustics("word", ({ word }) => word),
    syllable_count: ({ word }) => word.syllables.length,
    mean_syllable_duration: ({ word }) => durationOf(word) / word.syllables.length,
  }),
  readsSyllables: true,
};
