/** Pitch candidates frame by frame, and the cheapest path through them, for both of YAAPT's searches. */

/** In place of a pitch. */
export const UNVOICED = 0;

export interface Lattice {
  /** Candidates a frame. */
  readonly width: number;
  /** As the base-2 logarithm of the frequency, at index frame * width + candidate. */
  readonly pitches: Float32Array;
  /** Infinite where there is no candidate. */
  readonly costs: Float32Array;
}

export function emptyLattice(frames: number, width: number): Lattice {
  return { width, pitches: new Float32Array(frames * width), costs: new Float32Array(frames * width).fill(Infinity) };
}

/** The Viterbi path, as one index into the lattice a frame. A step costs by the octave, or by the change of voicing. */
export function cheapestPath({ width, pitches, costs }: Lattice, octaveCost: number, voicingCost: number): Int32Array {
  const totals = costs.slice();
  const origins = new Int32Array(costs.length);
  for (let row = width; row < costs.length; row += width) {
    for (let to = row; to < row + width; to++) {
      if (costs[to] === Infinity) continue;
      const pitch = pitches[to];
      let best = Infinity;
      let origin = row - width;
      for (let from = row - width; from < row; from++) {
        const changesVoicing = (pitch === UNVOICED) !== (pitches[from] === UNVOICED);
        const total = totals[from] + (changesVoicing ? voicingCost : octaveCost * Math.abs(pitch - pitches[from]));
        if (total < best) {
          best = total;
          origin = from;
        }
      }
      totals[to] += best;
      origins[to] = origin;
    }
  }

  const path = new Int32Array(costs.length / width);
  let index = costs.length - width;
  for (let other = index + 1; other < costs.length; other++) if (totals[other] < totals[index]) index = other;
  for (let frame = path.length - 1; frame >= 0; frame--) {
    path[frame] = index;
    index = origins[index];
  }
  return path;
}
