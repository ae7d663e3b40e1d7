/** Limited-memory BFGS with a backtracking line search (Nocedal & Wright 2006, algorithm 7.4). */

import { dot } from "../../common/statistics.js";
import { addScaled } from "./vectors.js";

/** Returns the value at `point` and writes the gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

interface Correction {
  readonly step: Float64Array;
  readonly gradientChange: Float64Array;
  readonly curvature: number;
}

const MEMORY = 10;
const MAX_ITERATIONS = 100;
const MAX_HALVINGS = 30;
const SUFFICIENT_DECREASE = 1e-4;
/** The search ends when an iteration gains less than this share of the value. */
const TOLERANCE = 1e-6;

export function minimise(objective: Objective, start: Float64Array, progress?: (share: number) => void): Float64Array {
  const evaluate = (point: Float64Array): Evaluation => {
    const gradient = new Float64Array(point.length);
    return { point, gradient, value: objective(point, gradient) };
  };
  const history: Correction[] = [];
  let current = evaluate(start);
  for (let iteration = 1; iteration <= MAX_ITERATIONS; iteration++) {
    const direction = descentDirection(current.gradient, history);
    const next = searchLine(evaluate, current, direction);
    if (!next) break;
    const step = next.point.map((value, i) => value - current.point[i]);
    const gradientChange = next.gradient.map((value, i) => value - current.gradient[i]);
    const curvature = dot(step, gradientChange);
    // Hidden layers make the objective non-convex, and a pair without positive curvature would point uphill.
    if (curvature > 1e-10) history.push({ step, gradientChange, curvature });
    if (history.length > MEMORY) history.shift();
    const gain = current.value - next.value;
    current = next;
    progress?.(iteration / MAX_ITERATIONS);
    if (gain <= TOLERANCE * Math.abs(current.value)) break;
  }
  return current.point;
}

interface Evaluation {
  readonly point: Float64Array;
  readonly gradient: Float64Array;
  readonly value: number;
}

function searchLine(evaluate: (point: Float64Array) => Evaluation, from: Evaluation, direction: Float64Array) {
  const slope = dot(direction, from.gradient);
  for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
    const length = 0.5 ** halvings;
    const trial = evaluate(from.point.map((value, i) => value + length * direction[i]));
    if (Number.isFinite(trial.value) && trial.value <= from.value + SUFFICIENT_DECREASE * length * slope) return trial;
  }
  return undefined;
}

/** The two-loop recursion. */
function descentDirection(gradient: Float64Array, history: readonly Correction[]): Float64Array {
  const direction = gradient.map((value) => -value);
  const shares: number[] = [];
  for (let i = history.length - 1; i >= 0; i--) {
    shares[i] = dot(history[i].step, direction) / history[i].curvature;
    addScaled(direction, -shares[i], history[i].gradientChange);
  }
  const last = history.at(-1);
  const scale = last
    ? last.curvature / dot(last.gradientChange, last.gradientChange)
    : 1 / Math.max(1, Math.sqrt(dot(gradient, gradient)));
  for (let i = 0; i < direction.length; i++) direction[i] *= scale;
  history.forEach(({ step, gradientChange, curvature }, i) => {
    addScaled(direction, shares[i] - dot(gradientChange, direction) / curvature, step);
  });
  return direction;
}
