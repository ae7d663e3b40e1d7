/** One tree of a random forest: CART with the Gini impurity, on inputs binned at their quantiles. */
import type { Random } from "../../common/random.js";
import { firstIndexWhere } from "../../common/span.js";
import type { Row, Sequence, Shape } from "./learner.js";
import { proportions, rounded } from "./vectors.js";

/** A leaf holds the share of each class. */
export type Tree = readonly number[] | Branch;

interface Branch {
  readonly input: number;
  /** Values up to this go to `low`. */
  readonly limit: number;
  readonly low: Tree;
  readonly high: Tree;
}

const BINS = 64;
const MAX_DEPTH = 40;

export function leafOf(tree: Tree, row: Row): readonly number[] {
  let node = tree;
  while ("input" in node) node = row[node.input] <= node.limit ? node.low : node.high;
  return node;
}

/** Binning once lets every split be found by counting, with no sorting. */
function binned(values: readonly number[]) {
  const sorted = Float64Array.from(values).sort();
  const quantiles = Array.from({ length: BINS - 1 }, (_, i) => sorted[Math.floor(((i + 1) * sorted.length) / BINS)]);
  const justAbove = quantiles.map((value) => value + 1e-3);
  const limits = [...new Set(rounded(justAbove, 3))];
  return { limits, bins: Uint8Array.from(values, (value) => firstIndexWhere(limits, (limit) => value <= limit)) };
}

export class TreeGrower {
  /** The impurity that each input has removed, over all the trees grown. */
  readonly gains: number[];
  readonly #columns: ReturnType<typeof binned>[];
  readonly #labels: Uint8Array;
  readonly #classes: number;
  readonly #random: Random;
  readonly #minLeaf: number;
  readonly #histogram: Int32Array;

  constructor({ rows, labels }: Sequence, { inputs, classes }: Shape, random: Random) {
    this.gains = new Array(inputs).fill(0);
    this.#columns = this.gains.map((_, input) => binned(rows.map((row) => row[input])));
    this.#labels = Uint8Array.from(labels);
    this.#classes = classes;
    this.#random = random;
    // Leaves grow with the data, which bounds the model's size.
    this.#minLeaf = Math.max(2, Math.round(rows.length / 1000));
    this.#histogram = new Int32Array(BINS * classes);
  }

  /** A tree on a new bootstrap sample. */
  grow(): Tree {
    const count = this.#labels.length;
    const sample = Array.from({ length: count }, () => Math.floor(this.#random() * count));
    return this.#node(sample, 0);
  }

  #node(members: readonly number[], depth: number): Tree {
    const counts = new Array<number>(this.#classes).fill(0);
    for (const member of members) counts[this.#labels[member]]++;
    let best = { gain: 1e-9, input: -1, bin: 0 };
    if (depth < MAX_DEPTH && members.length >= 2 * this.#minLeaf && !counts.includes(members.length)) {
      for (const input of this.#drawInputs()) {
        const split = this.#bestSplit(members, counts, input);
        if (split.gain > best.gain) best = split;
      }
    }
    const { gain, input, bin } = best;
    if (input < 0) return rounded(proportions(counts), 2);
    this.gains[input] += gain;
    const { bins, limits } = this.#columns[input];
    const low: number[] = [];
    const high: number[] = [];
    for (const member of members) (bins[member] <= bin ? low : high).push(member);
    return { input, limit: limits[bin], low: this.#node(low, depth + 1), high: this.#node(high, depth + 1) };
  }

  #drawInputs(): Set<number> {
    const inputs = this.#columns.length;
    const drawn = new Set<number>();
    while (drawn.size < Math.sqrt(inputs)) drawn.add(Math.floor(this.#random() * inputs));
    return drawn;
  }

  #bestSplit(members: readonly number[], counts: readonly number[], input: number) {
    const classes = this.#classes;
    const labels = this.#labels;
    const { bins, limits } = this.#columns[input];
    const histogram = this.#histogram.fill(0);
    for (const member of members) histogram[bins[member] * classes + labels[member]]++;
    const best = { gain: 0, input, bin: 0 };
    for (let bin = 0; bin < limits.length; bin++) {
      let low = 0;
      for (let at = bin * classes; at < (bin + 1) * classes; at++) {
        if (bin > 0) histogram[at] += histogram[at - classes];
        low += histogram[at];
      }
      const high = members.length - low;
      if (high < this.#minLeaf) break;
      if (low < this.#minLeaf) continue;
      // The fall in Gini impurity, times the number of members.
      let gain = 0;
      for (let label = 0; label < classes; label++) {
        const surplus = histogram[bin * classes + label] * members.length - counts[label] * low;
        gain += surplus * surplus;
      }
      gain /= low * high * members.length;
      if (gain > best.gain) Object.assign(best, { gain, bin });
    }
    return best;
  }
}
