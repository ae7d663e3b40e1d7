/** Pitch under noise or reverberation: the cheapest path through the most salient pitches of each column. */
import { clamp } from "../../common/statistics.js";
import { negated, over, plus } from "../arithmetic.js";
import { kernels, newCurve } from "../workspace.js";
import { type Candidates, cheapestPath, orUnvoiced, peaksFrom } from "../yaapt/candidates.js";
import type { PitchRange } from "../yaapt/range.js";
import type { Pitch } from "../yaapt/yaapt.js";
import { logitsOf, PITCH_STEPS, UNVOICED_LOGIT } from "./network.js";
import { FRAMES_PER_COLUMN, LOWEST, PADDING, type Planes, STEPS_PER_OCTAVE, spectrogramOf } from "./spectrogram.js";

const CANDIDATES = 4;
/** In nats. A pitch's odds are spread over several steps, and a missed vowel costs more than a false one. */
const VOICED_BONUS = 5.5;
const OCTAVE_STEP_COST = 6;
const VOICING_STEP_COST = 1;
/** The waveform's own periodicity tells of the noise, so a frame gets one like clean speech's from its odds. */
const PERIODICITY = { atEvenCost: 0.6, perNat: 0.05, most: 0.98 };
/** In octaves. Between columns that are further apart, a frame takes the earlier. */
const GLIDE = 0.3;

/** Takes a stretch's samples with their margins. Only within `withCurves`. */
export function trackSalience(samples: Float32Array, frames: number, range: PitchRange): Pitch {
  const { pitch, cost } = pathThrough(logitsOf(spectrogramOf(samples, frames)), range);
  const [f0, periodicity] = [newCurve(frames).fill(0), newCurve(frames).fill(0)];
  for (let frame = 0; frame < frames; frame++) {
    const before = Math.floor(frame / FRAMES_PER_COLUMN);
    const after = Math.min(pitch.length - 1, Math.ceil(frame / FRAMES_PER_COLUMN));
    if (pitch[before] === 0 || pitch[after] === 0) continue;
    const change = pitch[after] - pitch[before];
    f0[frame] = 2 ** (pitch[before] + (Math.abs(change) < GLIDE ? change / 2 : 0));
    periodicity[frame] = clamp(PERIODICITY.atEvenCost - PERIODICITY.perNat * cost[before], 0, PERIODICITY.most);
  }
  return { f0, periodicity };
}

function pathThrough({ values, columns, stride }: Planes, { floor, ceiling }: PitchRange): Candidates {
  const stepOf = (hertz: number) => clamp(Math.round(STEPS_PER_OCTAVE * Math.log2(hertz / LOWEST)), 1, PITCH_STEPS - 2);
  const everyColumn = newCurve(columns).fill(1);
  const { merit, position } = peaksFrom(CANDIDATES, columns, (output) =>
    // biome-ignore format: the arguments read better in groups
    kernels.planePeaks(
      output, CANDIDATES, everyColumn.byteOffset, columns,
      values.byteOffset + 4 * PADDING, 4 * stride, stepOf(floor) - 1, stepOf(ceiling) + 1,
    ),
  );
  const voiced = {
    pitch: plus(over(position, STEPS_PER_OCTAVE), Math.log2(LOWEST)),
    cost: plus(negated(merit), UNVOICED_LOGIT - VOICED_BONUS),
  };
  return cheapestPath(orUnvoiced(voiced, newCurve(columns).fill(0)), everyColumn, OCTAVE_STEP_COST, VOICING_STEP_COST);
}
