/** How each word or syllable stands out from its neighbours, which is how the page explains a score. */
import { rounded } from "../common/rounding.js";
import { durationOf, type Interval } from "../common/span.js";
import { dot, mean, median } from "../common/statistics.js";
import type { DetectedTier } from "../detection/types.js";
import { semitones } from "../signal/contour.js";
import { gapBetween, pitchAndIntensityOf } from "../speech/measurements.js";
import type { Contrasts } from "./page-data.js";

/** The neighbours lie this many units before and after, in the same utterance. */
const NEIGHBOURS = [-2, -1, 1, 2];

/** The function from a unit's index to its contrasts. */
export function contrastsOf({ voice, units }: DetectedTier): (index: number) => Contrasts {
  const measurements = units.map((unit) => pitchAndIntensityOf(voice.tracks, unit));
  const pitches = measurements.map(({ f0Max }) => f0Max && semitones(f0Max));
  const intensities = measurements.map(({ intensity }) => intensity);
  const expected = expectedDurations(units);
  const tenths = (value: number | undefined) => value && rounded(value, 1);
  return (i) => {
    const unit = units[i];
    const neighbours = NEIGHBOURS.map((offset) => i + offset).filter((at) => units[at]?.utterance === unit.utterance);
    const pause = (at: number, seconds = 0) => (neighbours.includes(at) && rounded(seconds, 2)) || undefined;
    return {
      pitch: tenths(above(pitches, i, neighbours)),
      range: tenths(measurements[i].f0Range),
      intensity: tenths(above(intensities, i, neighbours)),
      length: units.length > 1 ? tenths(durationOf(unit) / expected[i]) : undefined,
      pauseBefore: pause(i - 1, gapBetween(units[i - 1], unit)),
      pauseAfter: pause(i + 1, gapBetween(unit, units[i + 1])),
    };
  };
}

function above(values: readonly (number | undefined)[], index: number, neighbours: readonly number[]) {
  const [own, others] = [values[index], neighbours.map((at) => values[at]).filter((value) => value !== undefined)];
  return own === undefined || others.length === 0 ? undefined : own - mean(others);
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
