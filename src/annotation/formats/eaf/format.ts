/** ELAN annotation files, of any version. */
import type { FileFormat } from "../../model.js";
import { sameIntervals } from "../../units.js";
import { createEaf } from "./create.js";
import { extendEaf, placementOf } from "./extend.js";
import { type Eaf, readEaf } from "./read.js";

export const format: FileFormat<Eaf> = {
  read: readEaf,
  isUpToDate: (eaf, existing, tier) => sameIntervals(existing.annotations, placementOf(eaf, tier).units),
  extend: async (eaf, changes, relocate) => extendEaf(eaf, changes, relocate),
  create: ({ tiers, media }) => createEaf(tiers, media),
};
