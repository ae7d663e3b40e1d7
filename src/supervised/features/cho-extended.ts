/**
 * Cho et al. studied strings of digits, and told their forest which digit it was. Sentences have words of any length,
 * pauses, and tunes that fall without any focus, so here the 18 features get a few that allow for those.
 */
import { durationOf } from "../../common/span.js";
import { clamp } from "../../common/statistics.js";
import type { Word } from "../../speech/word-syllables.js";
import { cho } from "./cho.js";
import type { Feature, FeatureSet } from "./feature-set.js";
import { logDuration } from "./utterance-contours.js";

/** In semitones from frame to frame. A larger step is a tracking error. */
const MAX_STEP = 1.5;

function lettersOf({ label }: Word): number {
  return Math.max(1, label.normalize("NFD").match(/[\p{L}\p{N}]/gu)?.length ?? 0);
}

const tempo: Feature = ({ word }) => logDuration(word) - Math.log(lettersOf(word));

/** The upward pitch movement, each step weighted by its loudness. */
const rise: Feature = (unit, contours) => {
  const [pitch, f0, loudness] = (["pitch", "f0", "loudness"] as const).map((name) => contours.contour(name, unit));
  let total = 0;
  for (let frame = 1; frame < pitch.length; frame++) {
    if (f0[frame] > 0) total += clamp(pitch[frame] - pitch[frame - 1], 0, MAX_STEP) * loudness[frame];
  }
  return Math.sqrt(total);
};

const ABSOLUTE: Record<string, Feature> = {
  letters: ({ word }) => lettersOf(word),
  absolute_duration: durationOf,
  absolute_duration_per_letter: tempo,
  absolute_pitch_rise: rise,
  pause_before: (unit, { units }, index) => unit.start - (units[index - 1]?.end ?? unit.start),
  pause_after: (unit, { units }, index) => (units[index + 1]?.start ?? unit.end) - unit.end,
};

export const choExtended: FeatureSet = {
  ...cho,
  features: (measuring) => ({ ...cho.features(measuring), duration_per_letter: tempo, pitch_rise: rise, ...ABSOLUTE }),
  absolute: Object.keys(ABSOLUTE),
};
