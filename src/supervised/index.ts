/** The supervised systems of five papers. Import this lazily: a plain `detect` needs none of it. */
export { describeModel } from "./describe.js";
export { supervisedModelSchema } from "./model.js";
export { syllableScorer, systemScorer } from "./scorer.js";
export { featureTable } from "./table.js";
export { cuesOf, trainSystem } from "./training.js";
