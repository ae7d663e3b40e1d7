/** The work of `3pro detect` and `3pro align`: run the batch, print, and set the exit status. */
import { runBatch } from "../batch/batch.js";
import type { BatchOptions } from "../batch/options.js";
import { summaryLines } from "../batch/summary.js";
import { kindOf } from "../files/folders.js";
import { print } from "../files/write.js";
import { markedWords } from "./marked-words.js";
import { withProgress } from "./progress.js";

/** Lines of words that a terminal gets unasked. */
const PREVIEW_LENGTH = 20;
const INTERRUPTED = 130;

export async function runDetect(paths: readonly string[], options: BatchOptions): Promise<void> {
  const interruption = new AbortController();
  const interrupt = () => {
    tell(["", "Finishing the inputs in hand. Press Ctrl-C again to stop at once."]);
    interruption.abort();
  };
  // With a single file there is nothing to sum up, so Ctrl-C ends the program as usual.
  if (paths.length > 1 || kindOf(paths[0]) !== "file") process.once("SIGINT", interrupt);
  const summary = await withProgress(options.alignOnly ? "Aligning" : "Detecting", (progress) =>
    runBatch(paths, { ...options, signal: interruption.signal }, progress),
  );
  process.off("SIGINT", interrupt);

  if (options.show) await print(asText(markedWords(summary.units, hasColours(process.stdout))));
  else if (summary.outcomes.length === 1 && options.table !== "-" && !options.alignOnly && process.stderr.isTTY) {
    const lines = markedWords(summary.units, hasColours(process.stderr));
    const rest = lines.splice(PREVIEW_LENGTH).length;
    tell(rest > 0 ? [...lines, `and ${rest} more lines, which --show prints`] : lines);
  }
  tell(summaryLines(summary, options));
  process.exitCode = summary.remaining > 0 ? INTERRUPTED : summary.failures.length > 0 ? 1 : 0;
}

function hasColours(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && stream.hasColors();
}

function tell(lines: readonly string[]): void {
  process.stderr.write(asText(lines));
}

function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
