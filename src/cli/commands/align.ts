import type { Command } from "commander";
import { BATCH_OPTIONS, type BatchOptions, OUTPUT_OPTIONS } from "../../batch/options.js";
import { RECORDING_OPTIONS } from "../../detection/options.js";
import { INPUT_OPTIONS } from "../../files/options.js";
import { addOptions } from "../options.js";

const EXAMPLES = `
Examples:
  3pro align talk.wav                  uses the sentences of talk.eaf or talk.TextGrid, or talk.txt
  3pro align talk.wav --transcript subtitles.srt
  3pro align corpus --out-dir aligned`;

export function declareAlign(program: Command): void {
  const command = program
    .command("align")
    .description("add a tier of timed words, from sentences or a transcript")
    .argument("<INPUT...>", "recordings, TextGrids, EAFs, transcripts, or folders to search")
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], options: BatchOptions) =>
      (await import("../run-detect.js")).runDetect(paths, { ...options, alignOnly: true }),
    );
  const { outDir, inPlace, replace, format } = OUTPUT_OPTIONS;
  const { audio, audioDir, transcript } = INPUT_OPTIONS;
  const { tier, channel, trustAnnotation } = RECORDING_OPTIONS;
  const results = {
    outDir: { ...outDir, help: outDir.help.replace("prominence", "aligned") },
    inPlace,
    replace: { ...replace, help: "replace our word tier where it differs; every other tier stays" },
    format,
  };
  addOptions(command, results, "Results:");
  addOptions(
    command,
    {
      audio,
      audioDir,
      transcript,
      tier: { ...tier, help: "the text to align; repeatable (default: one tier for each speaker)" },
      channel,
      trustAnnotation,
    },
    "Inputs:",
  );
  addOptions(command, BATCH_OPTIONS, "Many files:");
}
