/** One extremely randomised tree (Geurts, Ernst & Wehenkel 2006): each split is the best of a few random ones. */

import type { Random } from "../../common/random.js";
import { rounded } from "../../common/rounding.js";
import type { Row, Sequence, Shape } from "./learner.js";
import { allRounded, proportions } from "./vectors.js";

/** Arrays, as named fields would treble a model file's size. A leaf holds the share of each class. */
export type Tree = Leaf | Branch;
type Leaf = readonly number[];
/** Values up to the limit go to `low`. */
type Branch = readonly [input: number, limit: number, low: Tree, high: Tree];

const MAX_DEPTH = 60;
/** Leaves grow with the data so that a tree has fewer than this many, which bounds the model's size. */
const MAX_LEAVES = 1000;

function isBranch(tree: Tree): tree is Branch {
  return typeof tree[3] === "object";
}

export function leafOf(tree: Tree, row: Row): Leaf {
  let node = tree;
  while (isBranch(node)) node = row[node[0]] <= node[1] ? node[2] : node[3];
  return node;
}

/** A schema would take several times as long over a forest's many nodes. */
export function isTree(node: unknown, shape: Shape, depth = 0): node is Tree {
  if (!Array.isArray(node) || depth > MAX_DEPTH) return false;
  if (node.length === shape.classes) return node.every((share) => Number.isFinite(share) && share >= 0);
  const [input, limit, low, high] = node;
  const isInput = Number.isInteger(input) && input >= 0 && input < shape.inputs;
  return isInput && Number.isFinite(limit) && isTree(low, shape, depth + 1) && isTree(high, shape, depth + 1);
}

export class TreeGrower {
  /** The Gini impurity that each input has removed, over all the trees grown. */
  readonly gains: number[];
  readonly #columns: Float64Array[];
  readonly #labels: readonly number[];
  readonly #classes: number;
  readonly #random: Random;
  readonly #minLeaf: number;

  constructor({ rows, labels }: Sequence, { inputs, classes }: Shape, random: Random) {
    this.gains = new Array(inputs).fill(0);
    this.#columns = this.gains.map((_, input) => Float64Array.from(rows, (row) => row[input]));
    this.#labels = labels;
    this.#classes = classes;
    this.#random = random;
    this.#minLeaf = Math.max(1, Math.round(rows.length / MAX_LEAVES));
  }

  grow(members: readonly number[] = [...this.#labels.keys()], depth = 0): Tree {
    const counts = new Array<number>(this.#classes).fill(0);
    for (const member of members) counts[this.#labels[member]]++;
    let best = { gain: 0, input: -1, limit: 0 };
    if (depth < MAX_DEPTH && members.length >= 2 * this.#minLeaf && !counts.includes(members.length)) {
      for (let tried = 0; tried < Math.sqrt(this.#columns.length); tried++) {
        const split = this.#randomSplit(members, counts);
        if (split.gain > best.gain) best = split;
      }
    }
    const { gain, input, limit } = best;
    if (input < 0) return allRounded(proportions(counts), 2);
    this.gains[input] += gain;
    const column = this.#columns[input];
    const low: number[] = [];
    const high: number[] = [];
    for (const member of members) (column[member] <= limit ? low : high).push(member);
    return [input, limit, this.grow(low, depth + 1), this.grow(high, depth + 1)];
  }

  /** Cuts a random input halfway between two random members. */
  #randomSplit(members: readonly number[], counts: readonly number[]) {
    const draw = (count: number) => Math.floor(this.#random() * count);
    const input = draw(this.#columns.length);
    const column = this.#columns[input];
    const middle = (column[members[draw(members.length)]] + column[members[draw(members.length)]]) / 2;
    const limit = rounded(middle, 2);
    const labels = this.#labels;
    const lowCounts = counts.map(() => 0);
    let low = 0;
    for (const member of members) {
      const isLow = Number(column[member] <= limit);
      lowCounts[labels[member]] += isLow;
      low += isLow;
    }
    const high = members.length - low;
    if (Math.min(low, high) < this.#minLeaf) return { gain: 0, input, limit };
    // The fall in Gini impurity, times the number of members.
    const squares = counts.reduce(
      (total, count, label) => total + (lowCounts[label] * members.length - count * low) ** 2,
      0,
    );
    return { gain: squares / (low * high * members.length), input, limit };
  }
}
