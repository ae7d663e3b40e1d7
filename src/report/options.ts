/** The options of `report`. Light, because every command line loads it. */
import type { OptionTable, OptionValues } from "../common/option-table.js";
import type { MethodOptions, RecordingOptions } from "../detection/options.js";
import type { InputOptions } from "../files/options.js";

export const PAGE_OPTIONS = {
  output: { kind: "text", value: "FILE.html", help: "where to write the page" },
  reference: { kind: "text", value: "TIER", help: "a tier with people's labels, to show where ours differ" },
  allLabelled: { kind: "flag", help: "also compare the utterances that hold no reference label, as not prominent" },
} as const satisfies OptionTable;

export type ReportOptions = OptionValues<typeof PAGE_OPTIONS> &
  MethodOptions &
  RecordingOptions &
  InputOptions & { readonly output: string };
