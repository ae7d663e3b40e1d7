/** Sums over all the state paths of a linear chain. */

/**
 * `potentials` holds a non-negative weight for each state at each step, and `transitions` one for each pair of
 * states. Returns the log of the summed weight of all paths, and adds `sign` times each state's probability at each
 * step to `marginals`, and `sign` times each transition's expected count to `pairCounts`.
 */
export function forwardBackward(
  potentials: Float64Array,
  transitions: Float64Array,
  sign: number,
  marginals: Float64Array,
  pairCounts: Float64Array,
): number {
  const states = Math.sqrt(transitions.length) | 0;
  const forward = potentials.slice();
  // Each step is scaled to sum to 1, so that a long chain cannot underflow.
  const scales: number[] = [];
  let logTotal = 0;
  for (let at = 0; at < forward.length; at += states) {
    let scale = 0;
    for (let to = 0; to < states; to++) {
      let arriving = at === 0 ? 1 : 0;
      for (let from = 0; at > 0 && from < states; from++) {
        arriving += forward[at - states + from] * transitions[from * states + to];
      }
      forward[at + to] *= arriving;
      scale += forward[at + to];
    }
    for (let to = 0; to < states; to++) forward[at + to] /= scale;
    scales.push(scale);
    logTotal += Math.log(scale);
  }

  const backward = new Array<number>(states).fill(1);
  const onward = [...backward];
  for (let step = scales.length - 1; step >= 0; step--) {
    const at = step * states;
    for (let to = 0; to < states; to++) {
      marginals[at + to] += sign * forward[at + to] * backward[to];
      onward[to] = (potentials[at + to] * backward[to]) / scales[step];
    }
    for (let from = 0; step > 0 && from < states; from++) {
      const before = sign * forward[at - states + from];
      let total = 0;
      for (let to = 0; to < states; to++) {
        const weight = transitions[from * states + to] * onward[to];
        total += weight;
        pairCounts[from * states + to] += before * weight;
      }
      backward[from] = total;
    }
  }
  return logTotal;
}
