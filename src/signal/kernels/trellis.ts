/**
 * The forward-backward algorithm on a left-to-right chain of units, with a unit's two states side by side in a vector.
 * A row of `likelihoods` has one float for each state, and the rows lie `stride` bytes apart.
 */
import { exp2 } from "./logarithm";
import { BYPASS, BYPASS_ON, ENTER, FROM_FIRST, FROM_SECOND, LEAVE, SKIP, TRANSITION_COUNT } from "./transitions";
import { valueAt } from "./values";

const ROW_BYTES = 8 * TRANSITION_COUNT;
/** Smaller probabilities become 0 before they reach the denormal numbers, which are very slow. */
const NEGLIGIBLE = 1e-150;
/** A state this improbable, given all of the sound, is left out. So is the rest of a row once all but `REST` is found. */
const IMPROBABLE = 1e-13;
const REST = 1e-9;
/** Near the smallest double. */
const NO_PATH = 1e-280;

/** Writes 2 to the power of `scale` times each score, less `slope` for each step outside its state's `from` to `to`. */
export function likelihoodsOf(
  output: usize,
  scores: usize,
  steps: i32,
  states: i32,
  scale: f32,
  from: usize,
  to: usize,
  slope: f32,
): void {
  for (let step = 0; step < steps; step++) {
    const now = f32x4.splat(<f32>step + 0.5);
    let state: usize = 0;
    do {
      const early = f32x4.sub(v128.load(from + state), now);
      const late = f32x4.sub(now, v128.load(to + state));
      const penalty = f32x4.mul(f32x4.pmax(f32x4.pmax(early, late), f32x4.splat(0)), f32x4.splat(slope));
      const score = f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(scores)), f32x4.splat(scale));
      v128.store(output + state, f32x4.pmin(f32x4.pmax(f32x4.sub(score, penalty), f32x4.splat(-40)), f32x4.splat(40)));
      scores += 8;
      state += 16;
    } while (state < <usize>(states << 2));
    // In a loop of its own, the series finds registers for all its constants.
    const end = output + state;
    do {
      v128.store(output, exp2(v128.load(output)));
      output += 16;
    } while (output < end);
  }
}

/**
 * Fills `steps + 1` rows of `alphas`, and `scales` with the double that makes each add up to 1. Leaving a gap before a
 * step is weighed by that step's value in `onsets`. With `opening` above 0 the path may start at any gap.
 */
export function forward(
  alphas: usize,
  scales: usize,
  likelihoods: usize,
  stride: i32,
  steps: i32,
  transitions: usize,
  units: i32,
  onsets: usize,
  opening: f64,
): void {
  memory.fill(alphas, 0, units << 4);
  let scale = f64x2.splat(1);
  for (let step = 0; step < steps; step++) {
    let before = alphas + ((step * units) << 4);
    let likelihood = likelihoods + step * stride;
    let row = transitions;
    const onset = <f64>valueAt(onsets, step);
    let passing = step === 0 ? 1.0 : 0.0;
    let bypassing = 0.0;
    let total = f64x2.splat(0);
    do {
      const bypass = load<f64>(row, 8 * BYPASS);
      const alpha = f64x2.mul(v128.load(before), scale);
      if (bypass > 0) passing += bypassing + (step === 0 ? opening : 0);
      const fromFirst = f64x2.mul(v128.shuffle<f64>(alpha, alpha, 0, 0), v128.load(row, 8 * FROM_FIRST));
      const fromSecond = f64x2.mul(v128.shuffle<f64>(alpha, alpha, 1, 1), v128.load(row, 8 * FROM_SECOND));
      const entering = f64x2.mul(f64x2.splat(passing), v128.load(row, 8 * ENTER));
      const next = observed(f64x2.add(f64x2.add(fromFirst, fromSecond), entering), likelihood);
      v128.store(before + (units << 4), next);
      total = f64x2.add(total, next);
      passing = passing * load<f64>(row, 8 * SKIP) + sumOf(f64x2.mul(alpha, v128.load(row, 8 * LEAVE)));
      if (bypass > 0) {
        bypassing = passing * bypass + bypassing * load<f64>(row, 8 * BYPASS_ON);
        passing *= onset;
      }
      before += 16;
      likelihood += 8;
      row += ROW_BYTES;
    } while (row < transitions + units * ROW_BYTES);
    scale = f64x2.splat(1 / sumOf(total));
    v128.store64_lane(scales + (step << 3), scale, 0, 8);
  }
}

/**
 * After `forward`, writes for each state the step at which the path reaches it: the mean of that step's distribution
 * without a share `trim` at either end. With `isOpenEnded` the path may end anywhere. `betas` is room for one row.
 *
 * It visits only the few units that the path may be in: from the last such of the step after, down to where the
 * posteriors add up to 1.
 */
export function backward(
  edges: usize,
  alphas: usize,
  scales: usize,
  likelihoods: usize,
  stride: i32,
  steps: i32,
  transitions: usize,
  units: i32,
  onsets: usize,
  isOpenEnded: i32,
  trim: f64,
  betas: usize,
): void {
  memory.fill(edges, 0, units << 4);
  memory.fill(betas, 0, units << 4);
  let end: usize = units << 4;
  let mass = 1.0;
  for (let step = steps; step > 0; step--) {
    const isLast = step === steps;
    const scale = f64x2.splat(isLast ? 0 : load<f64>(scales + (step << 3)) / mass);
    const least = f64x2.splat(isLast ? 0 : IMPROBABLE);
    const posteriors = alphas + ((step * units) << 4);
    const onset = <f64>valueAt(onsets, step);
    let onward = isLast ? 1.0 : 0.0;
    let fromNextGap = 0.0;
    let unit = end;
    let likelihood = likelihoods + step * stride + (unit >> 1);
    let row = transitions + (unit >> 4) * ROW_BYTES;
    mass = 0;
    do {
      likelihood -= 8;
      row -= ROW_BYTES;
      unit -= 16;
      const bypass = load<f64>(row, 8 * BYPASS);
      const later = observed(f64x2.mul(v128.load(betas + unit), scale), likelihood);
      if (bypass > 0) onward = onward * onset + bypass * fromNextGap;
      const first = f64x2.mul(later, v128.load(row, 8 * FROM_FIRST));
      const second = f64x2.mul(later, v128.load(row, 8 * FROM_SECOND));
      const staying = f64x2.add(v128.shuffle<f64>(first, second, 0, 2), v128.shuffle<f64>(first, second, 1, 3));
      let beta = f64x2.add(staying, f64x2.mul(f64x2.splat(onward), v128.load(row, 8 * LEAVE)));
      if (isOpenEnded && isLast) beta = f64x2.splat(1);
      const product = f64x2.mul(beta, v128.load(posteriors + unit));
      const isKept = f64x2.gt(product, least);
      v128.store(betas + unit, v128.and(beta, isKept));
      v128.store(posteriors + unit, v128.and(product, isKept));
      mass += sumOf(v128.and(product, isKept));
      if (mass === 0) end = unit;
      onward = onward * load<f64>(row, 8 * SKIP) + sumOf(f64x2.mul(later, v128.load(row, 8 * ENTER)));
      if (bypass > 0) fromNextGap = onward + fromNextGap * load<f64>(row, 8 * BYPASS_ON);
    } while (unit > 0 && (isLast || mass < 1 - REST));
    if (!(mass > NO_PATH)) break;
    memory.fill(betas, 0, unit);
    addWaiting(edges + unit, posteriors + unit, (units << 1) - <i32>(unit >> 3), 1 / mass, trim);
  }
  for (let at = edges + 8; at < edges + (units << 4); at += 8) store<f64>(at, load<f64>(at) + load<f64>(at - 8));
}

/** Each state waits one more step, as far as the path is probably before it. Adds the excess over the state before. */
function addWaiting(edges: usize, posteriors: usize, states: i32, scale: f64, trim: f64): void {
  let before = 0.0;
  let waiting = 0.0;
  for (let at: usize = 0; at < <usize>(states << 3) && waiting < 1; at += 8) {
    if (before > trim) {
      const now = min((before - trim) / (1 - 2 * trim), 1);
      store<f64>(edges + at, load<f64>(edges + at) + now - waiting);
      waiting = now;
    }
    before += scale * load<f64>(posteriors + at);
  }
}

function observed(probabilities: v128, likelihoods: usize): v128 {
  const likelihood = f64x2.promote_low_f32x4(v128.load64_zero(likelihoods));
  return v128.and(f64x2.mul(probabilities, likelihood), f64x2.gt(probabilities, f64x2.splat(NEGLIGIBLE)));
}

function sumOf(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}
