/** Phrase boundaries by the built-in weights, whichever method marks prominence. Loaded only when they are wanted. */
import { boundaryScorer } from "../prominence/boundaries.js";
import type { PlusModel } from "../prominence/plus/model.js";
import weights from "./built-in/boundaries.json";
import plus from "./built-in/plus.json";

export const boundaryProbabilities = boundaryScorer(plus as PlusModel, weights);
