import type { LearnerName } from "../systems.js";
import { chain, perceptron } from "./chain.js";
import { forest } from "./forest.js";
import type { Learner } from "./learner.js";
import { memory, neighbours } from "./neighbours.js";
import { lssvm, svm } from "./support-vectors.js";

export const LEARNERS: Readonly<Record<LearnerName, Learner>> = {
  neighbours,
  memory,
  svm,
  lssvm,
  chain,
  perceptron,
  forest,
};
