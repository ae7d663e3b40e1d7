import type { Command } from "commander";
import { METHOD_OPTIONS, NEW_TIER_OPTIONS, RECORDING_OPTIONS } from "../../detection/options.js";
import { INPUT_OPTIONS } from "../../files/options.js";
import { PAGE_OPTIONS, type ReportOptions } from "../../report/options.js";
import { addOptions } from "../options.js";
import { withProgress } from "../progress.js";

const MOST_NOTED = 5;

export function declareReport(program: Command): void {
  const command = program
    .command("report")
    .description("write a page on which to see, hear and correct the labels, which works offline")
    .argument("<INPUT...>", "audio files, TextGrids, EAFs, or folders of them")
    .addHelpText("after", "\nExample:\n  3pro report talk.TextGrid --output talk.html")
    .action(run);
  addOptions(command, PAGE_OPTIONS);
  addOptions(command, { ...INPUT_OPTIONS, ...RECORDING_OPTIONS }, "Inputs:");
  addOptions(command, METHOD_OPTIONS, "Method:");
  addOptions(command, NEW_TIER_OPTIONS, "Result, as for detect:");
}

async function run(paths: string[], options: ReportOptions): Promise<void> {
  const { report } = await import("../../report/report.js");
  const { recordings, failures, citation } = await withProgress("Report", (progress) =>
    report(paths, options, progress),
  );
  const warned = recordings.filter(({ notes }) => notes.length > 0);
  if (warned.length > MOST_NOTED) console.error(`${warned.length} recordings have warnings: see the page's index.`);
  else for (const { path, notes } of warned) console.error(`Note on ${path}: ${notes.join(" ")}`);
  for (const { path, message } of failures) console.error(`Failed: ${path}: ${message}`);
  console.error(`Wrote ${options.output}: ${recordings.length} done, ${failures.length} failed.`);
  console.error(citation);
  if (failures.length > 0) process.exitCode = 1;
}
