/** The 37 features of Kakouros & Räsänen, section 2.6. */
import { maximum, mean, minimum, standardDeviation } from "../../common/statistics.js";
import type { Unit } from "../units.js";
import { type Feature, type FeatureSet, summarised } from "./feature-set.js";
import { type ContourName, logDuration, type UtteranceContours } from "./utterance-contours.js";

const SUMMARIES = {
  max: maximum,
  min: minimum,
  mean,
  variance: (values: Float32Array) => standardDeviation(values) ** 2,
  difference: (values: Float32Array) => values[0] - values[values.length - 1],
};

const during = (name: ContourName) => (unit: Unit, contours: UtteranceContours) => contours.contour(name, unit);

const OWN: Record<string, Feature> = {
  ...summarised("energy", during("energy"), SUMMARIES),
  ...summarised("tilt", during("tilt"), SUMMARIES),
  ...summarised("pitch", during("pitch"), SUMMARIES),
  log_duration: logDuration,
  nuclei(unit, contours) {
    const syllables = contours.once("syllables", () => contours.frames.syllables());
    return syllables.filter(({ nucleus }) => nucleus >= unit.start && nucleus < unit.end).length;
  },
};

const NEIGHBOURS = { before2: -2, before1: -1, after1: 1, after2: 2 };
const LENT_BY_NEIGHBOURS = ["nuclei", "pitch_mean", "pitch_max", "energy_mean", "energy_max"];

const BORROWED = Object.entries(NEIGHBOURS).flatMap(([place, offset]) =>
  LENT_BY_NEIGHBOURS.map((name): [string, Feature] => [
    `${name}_${place}`,
    (_, contours, index) => {
      const neighbour = contours.units[index + offset];
      if (neighbour) return OWN[name](neighbour, contours, index + offset);
      return name === "nuclei" ? 0 : Number.NaN;
    },
  ]),
);

export const kakouros: FeatureSet = {
  features: () => ({ ...OWN, ...Object.fromEntries(BORROWED) }),
  standardisedBy: "recording",
};
