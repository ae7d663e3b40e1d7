import { maximum, sum } from "../../common/statistics.js";
import type { FrameRange } from "../../signal/tracks.js";
import { during } from "../utterance-frames.js";
import type { Contours } from "./contours.js";

export const CUES: Readonly<Record<string, (contours: Contours, unit: FrameRange) => number>> = {
  duration: (_, { from, to }) => Math.log(to - from),
  rise: ({ rise }, unit) => Math.log(0.1 + sum(during(rise, unit))),
  height: ({ pitch }, unit) => maximum(during(pitch, unit)),
  loudness: ({ sonority }, unit) => maximum(during(sonority, unit)),
  surprisal: ({ surprisal }, unit) => Math.log(1 + sum(during(surprisal, unit))),
};
