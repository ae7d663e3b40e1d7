/** The options of `export`. Light, because every command line loads it. */
import type { OptionTable, OptionValues } from "../common/option-table.js";
import { NEW_TIER_OPTIONS, RECORDING_OPTIONS } from "../detection/options.js";
import { REPLACE_OPTION } from "../files/options.js";

export const EXPORT_OPTIONS = {
  format: {
    kind: "choice",
    choices: ["text", "ssml", "vtt"],
    help: "marked text, SSML for speech synthesis, or subtitles (default: by the name of --output, else text)",
  },
  output: { kind: "text", value: "FILE", help: "write to this file (default: standard output)" },
  outDir: { kind: "text", value: "DIR", help: "write one file for each recording there" },
  ...REPLACE_OPTION,
  language: { kind: "text", value: "TAG", help: "the language that SSML states, such as en-GB" },
  tier: RECORDING_OPTIONS.tier,
  utteranceTier: RECORDING_OPTIONS.utteranceTier,
  minPause: RECORDING_OPTIONS.minPause,
  outputTier: { ...NEW_TIER_OPTIONS.outputTier, help: "the tier with the marks (default: prominence)" },
} as const satisfies OptionTable;

export type ExportOptions = OptionValues<typeof EXPORT_OPTIONS>;
