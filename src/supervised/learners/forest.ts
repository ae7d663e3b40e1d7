/** A random forest (Breiman 2001). */
import { type ZodType, z } from "zod";
import { type Learner, pooled } from "./learner.js";
import { leafOf, type Tree, TreeGrower } from "./tree.js";
import { proportions, rounded } from "./vectors.js";

interface FittedForest {
  readonly trees: readonly Tree[];
  /** The mean decrease in impurity, summing to 1. */
  readonly importances: readonly number[];
}

export const forest: Learner<FittedForest> = {
  train(data, { trees = 1, random, progress }) {
    const grower = new TreeGrower(pooled(data), data, random);
    return {
      trees: Array.from({ length: trees }, (_, index) => {
        progress(index / trees);
        return grower.grow();
      }),
      importances: rounded(proportions(grower.gains), 5),
    };
  },

  predictor({ trees }, { classes }) {
    return (rows) =>
      rows.map((row) => {
        const votes = new Array<number>(classes).fill(0);
        for (const tree of trees) {
          const leaf = leafOf(tree, row);
          for (let label = 0; label < classes; label++) votes[label] += leaf[label];
        }
        return proportions(votes);
      });
  },

  schema({ inputs, classes }) {
    const share = z.number().min(0).max(1);
    const tree: ZodType<Tree> = z.lazy(() => node);
    const branch = z.object({ input: z.int().min(0).lt(inputs), limit: z.number(), low: tree, high: tree });
    const node = z.union([branch, z.array(share).length(classes)]);
    return z.object({ trees: z.array(tree).min(1), importances: z.array(share).length(inputs) });
  },

  importances: ({ importances }) => importances,
};
