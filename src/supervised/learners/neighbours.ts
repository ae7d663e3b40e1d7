/** k nearest neighbours, plain or with the feature weighting of memory-based learning. */
import { z } from "zod";
import { mean, sum } from "../../common/statistics.js";
import { type Dataset, type Learner, pooled, type Row } from "./learner.js";
import { allRounded, proportions, squaredDistance } from "./vectors.js";

interface FittedNeighbours {
  readonly neighbours: number;
  /** Each input is multiplied by its scale before distances are taken. */
  readonly scales: readonly number[];
  readonly rows: readonly (readonly number[])[];
  readonly labels: readonly number[];
}

const GAIN_BINS = 10;

function neighbourLearner(scalesOf: (data: Dataset) => number[]): Learner<FittedNeighbours> {
  return {
    train(data, { neighbours = 1 }) {
      const { rows, labels } = pooled(data);
      return {
        // With few rows, a large k would give every unit the same answer.
        neighbours: Math.min(neighbours, Math.ceil(rows.length / 4)),
        scales: allRounded(scalesOf(data), 4),
        rows: rows.map((row) => allRounded(row, 2)),
        labels,
      };
    },

    predictor({ neighbours, scales, rows, labels }, { classes }) {
      const scaled = (row: ArrayLike<number>) => Float64Array.from(scales, (scale, input) => scale * row[input]);
      const stored = rows.map(scaled);
      return (queries) =>
        queries.map((query) => {
          const votes = new Array<number>(classes).fill(0);
          for (const { index, distance } of nearest(stored, scaled(query), neighbours)) {
            // Nearer neighbours count for more, so that two words seldom tie.
            votes[labels[index]] += 1 / (1 + Math.sqrt(distance));
          }
          return proportions(votes);
        });
    },

    schema({ inputs, classes }) {
      const row = z.array(z.number()).length(inputs);
      const labels = z.array(z.int().min(0).lt(classes));
      return z
        .object({ neighbours: z.int().min(1), scales: row, rows: z.array(row).min(1), labels })
        .refine(({ rows, labels }) => rows.length === labels.length, { path: ["labels"], message: "not one a row" });
    },
  };
}

function nearest(stored: readonly Row[], query: Row, count: number) {
  const best: { index: number; distance: number }[] = [];
  for (let index = 0; index < stored.length; index++) {
    const distance = squaredDistance(query, stored[index]);
    if (best.length === count && distance >= best[count - 1].distance) continue;
    best.splice(best.findLastIndex((other) => other.distance <= distance) + 1, 0, { index, distance });
    if (best.length > count) best.pop();
  }
  return best;
}

/** TiMBL's weighting: an input's squared distance counts by how much it tells about the class. */
function informationScales(data: Dataset): number[] {
  const { rows, labels } = pooled(data);
  const entropyOf = (members: readonly number[]) => {
    const counts = new Array<number>(data.classes).fill(0);
    for (const index of members) counts[labels[index]]++;
    return -sum(proportions(counts).map((share) => share && share * Math.log2(share)));
  };
  const all = rows.map((_, index) => index);
  const gains = Array.from({ length: data.inputs }, (_, input) => {
    const bins: number[][] = Array.from({ length: GAIN_BINS }, () => []);
    const sorted = all.toSorted((a, b) => rows[a][input] - rows[b][input]);
    let bin = 0;
    sorted.forEach((index, rank) => {
      // Equal values share a bin.
      if (rank > 0 && rows[index][input] > rows[sorted[rank - 1]][input])
        bin = Math.floor((rank * GAIN_BINS) / all.length);
      bins[bin].push(index);
    });
    return Math.max(0, entropyOf(all) - sum(bins.map((members) => members.length * entropyOf(members))) / all.length);
  });
  const usual = mean(gains) || 1;
  return gains.map((gain) => Math.sqrt(gain / usual));
}

export const neighbours = neighbourLearner(({ inputs }) => new Array(inputs).fill(1));
export const memory = neighbourLearner(informationScales);
