/** The options for finding inputs and writing files. Light, because every command line loads it. */
import type { OptionTable, OptionValues } from "../common/option-table.js";

export const INPUT_OPTIONS = {
  audio: { kind: "text", value: "FILE", help: "the recording of a TextGrid or EAF (default: found by name or link)" },
  audioDir: {
    kind: "text",
    value: "DIR",
    help: "the folder of the recordings, when they lie apart from the annotations",
  },
  transcript: {
    kind: "text",
    value: "FILE",
    help: "the text of one recording (default: NAME.txt, .lab, .srt, .vtt or Whisper's .json beside it)",
  },
  pitch: { kind: "text", value: "FILE", help: "a Praat Pitch or PitchTier to use in place of our own pitch" },
} as const satisfies OptionTable;

/** For a command that writes a table, a model or a page. */
export const REPLACE_OPTION = {
  replace: { kind: "flag", help: "overwrite a file of that name even if 3PRO did not write it" },
} as const satisfies OptionTable;

export type InputOptions = OptionValues<typeof INPUT_OPTIONS>;
