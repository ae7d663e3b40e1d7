import { basename, relative, resolve } from "node:path";
import { InputError, UsageError } from "../common/errors.js";
import { checkOptions } from "../common/option-table.js";
import { createDetector } from "../detection/detector.js";
import { type Failure, failureOf } from "../files/failures.js";
import { findInputs, type Input } from "../files/inputs.js";
import { INPUT_OPTIONS } from "../files/options.js";
import { openSource } from "../files/source.js";
import { writeAtomically } from "../files/write.js";
import type { Progress } from "../speech/voice.js";
import { checkDestination } from "../training/destination.js";
import { PAGE_OPTIONS, type ReportOptions } from "./options.js";
import { Page } from "./page.js";

export interface ReportResult {
  /** The recordings in the page, each with what the user should be told. */
  readonly recordings: readonly { readonly path: string; readonly notes: readonly string[] }[];
  /** The inputs that could not be done. The page's index lists them too. */
  readonly failures: readonly Failure[];
  readonly citation: string;
}

/** The share of a recording's time that its analysis takes; the rest goes to its sound. */
const ANALYSIS_SHARE = 0.6;

/** Writes one self-contained HTML page for files and folders. When every input fails, it throws and writes nothing. */
export async function report(
  paths: readonly string[],
  options: ReportOptions,
  progress?: Progress,
): Promise<ReportResult> {
  checkOptions({ ...PAGE_OPTIONS, ...INPUT_OPTIONS }, options);
  if (!/\.html?$/i.test(options.output ?? "")) throw new UsageError("Name the page with --output FILE.html.");
  if (options.allLabelled && !options.reference) throw new UsageError("--all-labelled needs --reference.");
  const detector = await createDetector(options);
  await checkDestination(options.output, "--output", paths, options);
  const inputs = await findInputs(paths, { ...options, purpose: "read" });

  const page = new Page(detector, options);
  const nameOf = namer(inputs);
  const recordings: ReportResult["recordings"][number][] = [];
  const failures: Failure[] = [];
  async function* pieces() {
    yield page.start(`${basename(resolve(paths[0]))} · 3PRO report`);
    for (const [index, input] of inputs.entries()) {
      const advance = (share: number) => progress?.((index + share) / inputs.length);
      try {
        const detection = await detector.detect(await openSource(input), (share) => advance(ANALYSIS_SHARE * share));
        const { notes, blocks } = page.add(nameOf(input.path), detection, input.notes ?? []);
        yield* blocks;
        recordings.push({ path: input.path, notes });
      } catch (error) {
        if (error instanceof UsageError) throw error;
        failures.push(failureOf(input.path, error));
      }
      advance(1);
    }
    if (recordings.length === 0)
      throw new InputError(failures.map(({ path, message }) => `${path}: ${message}`).join("\n"));
    yield page.end(failures.map(({ path, message }) => ({ file: nameOf(path), message })));
  }
  await writeAtomically(options.output, pieces());
  return { recordings, failures, citation: detector.citation };
}

/** Names files from the folder that they all share, since a page is passed on to others. */
function namer(inputs: readonly Input[]): (path: string) => string {
  let shared = resolve(inputs[0].root);
  for (const { root } of inputs) {
    while (relative(shared, root).startsWith("..") && shared !== resolve(shared, "..")) shared = resolve(shared, "..");
  }
  return (path) => relative(shared, path);
}
