/** The options of the table of words. Light, because every command line loads it. */
import type { OptionTable, OptionValues } from "../common/option-table.js";

export const TABLE_OPTIONS = {
  column: {
    kind: "list",
    value: "TIER",
    help: "add a column label_TIER with each word's label on that tier; repeatable",
  },
} as const satisfies OptionTable;

export type TableOptions = OptionValues<typeof TABLE_OPTIONS>;
