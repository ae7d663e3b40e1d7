/** The options of `report` and `apply`. Light, because every command line loads it. */
import type { OptionTable, OptionValues } from "../common/option-table.js";
import type { DetectOptions } from "../detection/options.js";
import { type InputOptions, REPLACE_OPTION } from "../files/options.js";
import { REFERENCE_OPTIONS } from "../training/options.js";

export const PAGE_OPTIONS = {
  output: { kind: "text", value: "FILE.html", help: "where to write the page" },
  ...REPLACE_OPTION,
  detected: { kind: "flag", help: "show 3PRO's own decisions, and not the labels that a result's tier now holds" },
  reference: {
    kind: "list",
    value: "TIER",
    help: "a tier with people's labels, to show where ours differ; repeatable",
  },
  label: REFERENCE_OPTIONS.label,
  allLabelled: REFERENCE_OPTIONS.allLabelled,
} as const satisfies OptionTable;

export type ReportOptions = OptionValues<typeof PAGE_OPTIONS> &
  DetectOptions &
  InputOptions & { readonly output: string };

export type ApplyOptions = InputOptions & Pick<DetectOptions, "model">;
