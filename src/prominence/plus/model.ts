import type { PublishedModel } from "../published/model.js";

export interface PlusModel {
  readonly method: "plus";
  readonly counts: PublishedModel;
  /** The bias, then one weight a cue. */
  readonly weights: readonly number[];
}
