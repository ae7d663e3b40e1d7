/** The work of `3pro detect`: run the batch, print, and set the exit status. */
import { runBatch } from "../batch/batch.js";
import { summaryLines } from "../batch/summary.js";
import { kindOf } from "../files/folders.js";
import type { BatchOptions } from "../files/options.js";
import { markedWords } from "./marked-words.js";
import { withProgress } from "./progress.js";

/** Lines of words that a terminal gets unasked. */
const PREVIEW_LENGTH = 20;
const INTERRUPTED = 130;

export async function runDetect(paths: readonly string[], options: BatchOptions): Promise<void> {
  const interruption = new AbortController();
  const interrupt = () => {
    print(process.stderr, ["", "Finishing the inputs in hand. Press Ctrl-C again to stop at once."]);
    interruption.abort();
  };
  // With a single file there is nothing to sum up, so Ctrl-C ends the program as usual.
  if (paths.length > 1 || kindOf(paths[0]) === "folder") process.once("SIGINT", interrupt);
  const summary = await withProgress("Detecting", (progress) =>
    runBatch(paths, { ...options, signal: interruption.signal }, progress),
  );
  process.off("SIGINT", interrupt);

  if (options.show) print(process.stdout, markedWords(summary.units, hasColours(process.stdout)));
  else if (summary.outcomes.length === 1 && options.table !== "-" && process.stderr.isTTY) {
    const lines = markedWords(summary.units, hasColours(process.stderr));
    const rest = lines.splice(PREVIEW_LENGTH).length;
    print(process.stderr, rest > 0 ? [...lines, `and ${rest} more lines, which --show prints`] : lines);
  }
  print(process.stderr, summaryLines(summary, options));
  process.exitCode = summary.remaining > 0 ? INTERRUPTED : summary.failures.length > 0 ? 1 : 0;
}

function hasColours(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && stream.hasColors();
}

function print(stream: NodeJS.WriteStream, lines: readonly string[]): void {
  stream.write(lines.map((line) => `${line}\n`).join(""));
}
