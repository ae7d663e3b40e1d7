/** The five features of Tamburini, Bertini & Bertinetto, Table 3. */
import { mean, sum } from "../../common/statistics.js";
import type { Feature, FeatureSet } from "./feature-set.js";
import { pitchEvents } from "./pitch-events.js";
import { logDuration } from "./utterance-contours.js";

/** TILT's amplitude times duration, for the events that peak in the unit. The root tames the product's long tail. */
const pitchMovement: Feature = (unit, contours) => {
  const { from, to } = contours.frames.rangeOf(unit);
  const events = contours.once("events", () => pitchEvents(contours.wholeContour("pitch")));
  const own = events.filter(({ peak }) => peak >= from && peak < to);
  return Math.sqrt(sum(own.map(({ amplitude, duration }) => amplitude * duration)));
};

export const tamburini: FeatureSet = {
  features: () => ({
    nucleus_duration: ({ syllable }) => logDuration(syllable.nucleus),
    spectral_emphasis: ({ syllable }, contours) => mean(contours.contour("emphasis", syllable.nucleus)),
    pitch_movement: pitchMovement,
    intensity: ({ syllable }, contours) => mean(contours.contour("energy", syllable.nucleus)),
    syllable_duration: ({ bearer }) => logDuration(bearer),
  }),
  readsSyllables: true,
  standardisedBy: "utterance",
};
