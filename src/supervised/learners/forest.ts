/** A random forest. */
import { z } from "zod";
import { type Learner, pooled } from "./learner.js";
import { isTree, leafOf, type Tree, TreeGrower } from "./tree.js";
import { allRounded, proportions } from "./vectors.js";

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
      importances: allRounded(proportions(grower.gains), 5),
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

  schema: (shape) =>
    z.object({
      trees: z.array(z.custom<Tree>((tree) => isTree(tree, shape), "not a tree over these inputs and classes")).min(1),
      importances: z.array(z.number().min(0)).length(shape.inputs),
    }),

  importances: ({ importances }) => importances,
};
