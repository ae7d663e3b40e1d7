/** The five features of Tamburini, Bertini & Bertinetto, Table 3. */
import { durationOf, overlapOf } from "../../common/span.js";
import { mean, sum } from "../../common/statistics.js";
import type { Feature, FeatureSet } from "./feature-set.js";
import { pitchEvents } from "./pitch-events.js";

/** TILT's amplitude times duration. Units share an event as they share its rise. */
const pitchMovement: Feature = (unit, scene) => {
  const events = scene.once("events", () => pitchEvents(scene.wholeContour("pitch")));
  const { from: start, to: end } = scene.frames.rangeOf(unit);
  return sum(
    events.map(
      ({ rise, amplitude, duration }) => (amplitude * duration * overlapOf(rise, { start, end })) / durationOf(rise),
    ),
  );
};

export const tamburini: FeatureSet = {
  features: () => ({
    nucleus_duration: ({ syllable }) => durationOf(syllable.nucleus),
    spectral_emphasis: ({ syllable }, scene) => mean(scene.contour("emphasis", syllable.nucleus)),
    pitch_movement: pitchMovement,
    intensity: ({ syllable }, scene) => mean(scene.contour("energy", syllable.nucleus)),
    syllable_duration: ({ bearer }) => durationOf(bearer),
  }),
  readsSyllables: true,
  standardisedBy: "utterance",
};
