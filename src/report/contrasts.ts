/** How each word or syllable stands out from its neighbours, which is how the page explains a score. */
import { rounded } from "../common/rounding.js";
import { durationOf, type Interval } from "../common/span.js";
import { dot, mean, median } from "../common/statistics.js";
import type { DetectedTier } from "../detection/types.js";
import { measureUnits, type UnitMeasurements } from "../speech/measurements.js";
import type { Contrasts } from "./page-data.js";

/** The neighbours lie this many units before and after, in the same utterance. */
const NEIGHBOURS = [-2, -1, 1, 2];

export function contrastsOf({ voice, units }: DetectedTier): Contrasts[] {
  const measurements = measureUnits(voice, units);
  const expected = expectedDurations(units);
  const tenths = (value: number | undefined) => value && rounded(value, 1);
  return measurements.map((own, i) => {
    const isNear = (offset: number) => units[i + offset]?.utterance === units[i].utterance;
    const neighbours = NEIGHBOURS.filter(isNear).map((offset) => measurements[i + offset]);
    const pause = (offset: number, seconds = 0) => (isNear(offset) && rounded(seconds, 2)) || undefined;
    return {
      pitch: tenths(above(own, neighbours, "f0MaxRelative")),
      range: tenths(own.f0Range),
      intensity: tenths(above(own, neighbours, "intensity")),
      length: units.length > 1 ? tenths(own.duration / expected[i]) : undefined,
      pauseBefore: pause(-1, own.pauseBefore),
      pauseAfter: pause(1, own.pauseAfter),
    };
  });
}

function above(own: UnitMeasurements, neighbours: readonly UnitMeasurements[], key: "f0MaxRelative" | "intensity") {
  const others = neighbours.map((neighbour) => neighbour[key]).filter((value) => value !== undefined);
  return own[key] === undefined || others.length === 0 ? undefined : own[key] - mean(others);
}

/** What this speaker takes for so many letters, by a line through log durations. Syllables all get the median. */
function expectedDurations(units: readonly Interval[]): number[] {
  const sizes = units.map(({ label }) => Math.log(label.match(/[\p{L}\p{N}]/gu)?.length ?? 1));
  const durations = units.map((unit) => Math.log(Math.max(0.001, durationOf(unit))));
  const centre = mean(sizes);
  const spread = sizes.map((size) => size - centre);
  const variation = dot(spread, spread);
  const slope = variation > 1e-6 ? Math.max(0, dot(spread, durations) / variation) : 0;
  const usual = median(durations.map((duration, i) => duration - slope * spread[i]));
  return spread.map((size) => Math.exp(usual + slope * size));
}
