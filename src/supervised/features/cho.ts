/** The 18 features of Cho, Liberman & Lee, Table 1. */
import { durationOf } from "../../common/span.js";
import {
  argMax,
  argMin,
  maximum,
  mean,
  median,
  minimum,
  quantile,
  standardDeviation,
} from "../../common/statistics.js";
import { FRAME_STEP } from "../../signal/tracks.js";
import type { Unit } from "../units.js";
import { type FeatureSet, summarised } from "./feature-set.js";
import { legendreCoefficient, range } from "./shapes.js";
import type { UtteranceContours } from "./utterance-contours.js";

const SUMMARIES = {
  mean,
  median,
  min: minimum,
  max: maximum,
  iqr: (values: Float32Array) => quantile(values, 0.75) - quantile(values, 0.25),
  range,
  sd: standardDeviation,
};

/** In semitones a second. */
const MOVEMENTS = {
  slope: (pitch: Float32Array) => (2 * legendreCoefficient(pitch, 1)) / (pitch.length * FRAME_STEP),
  excursion_speed: (pitch: Float32Array) => range(pitch) / (Math.abs(argMax(pitch) - argMin(pitch)) * FRAME_STEP || 1),
};

export const cho: FeatureSet = {
  features({ impute }) {
    /** The pitch in the frames that `select` keeps. An unvoiced unit has none, unless the contour is to stand in. */
    const pitchIn =
      (select: (pitch: Float32Array, f0: Float32Array) => Float32Array) =>
      (unit: Unit, contours: UtteranceContours) => {
        const pitch = contours.contour("pitch", unit);
        const f0 = contours.contour("f0", unit);
        if (f0.some(isVoiced)) return select(pitch, f0);
        return impute === "contour" ? pitch : new Float32Array();
      };
    const voicedFrames = pitchIn((pitch, f0) => pitch.filter((_, frame) => isVoiced(f0[frame])));
    const voicedStretch = pitchIn((pitch, f0) =>
      pitch.subarray(f0.findIndex(isVoiced), f0.findLastIndex(isVoiced) + 1),
    );
    return {
      ...summarised("pitch", voicedFrames, SUMMARIES),
      ...summarised("pitch", voicedStretch, MOVEMENTS),
      ...summarised("intensity", (unit, contours) => contours.contour("energy", unit), SUMMARIES),
      duration: durationOf,
      relative_duration: (unit, contours) => durationOf(unit) / (contours.frames.length * FRAME_STEP),
    };
  },
  standardisedBy: "utterance",
};

function isVoiced(hz: number): boolean {
  return hz > 0;
}
