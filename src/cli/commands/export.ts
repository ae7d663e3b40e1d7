import type { Command } from "commander";
import { EXPORT_OPTIONS, type ExportOptions } from "../../export/options.js";
import { print } from "../../files/write.js";
import { addOptions } from "../options.js";

const EXAMPLES = `
Examples:
  3pro export talk.prominence.TextGrid
  3pro export talk.wav --format ssml --language en-GB --output talk.ssml
  3pro export results --format vtt --out-dir subtitles`;

export function declareExport(program: Command): void {
  const command = program
    .command("export")
    .description("write the transcript with its prominent words marked, as text, SSML or WebVTT")
    .argument("<INPUT...>", "results, their recordings, or folders to search")
    .addHelpText("after", EXAMPLES)
    .action(run);
  addOptions(command, EXPORT_OPTIONS);
}

async function run(inputs: string[], options: ExportOptions): Promise<void> {
  const { paths, text, ...remarks } = await (await import("../../export/export.js")).exportResults(inputs, options);
  if (text) await print(text);
  (await import("../remarks.js")).printRemarks(remarks);
  if (paths.length > 0)
    console.error(`Wrote ${paths.length > 1 ? `${paths.length} files in ${options.outDir}` : paths[0]}.`);
}
