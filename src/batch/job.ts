/** One input of a batch, from its files to its result. */
import { existsSync } from "node:fs";
import { requireReadableText } from "../annotation/encoding.js";
import { type Counts, countsOf } from "../detection/counts.js";
import type { Detector } from "../detection/detector.js";
import { newTiersOf } from "../detection/outputs.js";
import type { Detection } from "../detection/types.js";
import { redoIfChanged } from "../files/destination.js";
import { failureOf } from "../files/failures.js";
import { earlierResult, saveResult } from "../files/result.js";
import { openSource } from "../files/source.js";
import type { Table } from "../files/table.js";
import type { Progress } from "../speech/voice.js";
import { markTable } from "../tables/mark-table.js";
import type { BatchOptions } from "./options.js";
import type { Job } from "./plan.js";

/** What became of one input. */
export interface Outcome extends Counts {
  readonly path: string;
  /** `analysed` is for a batch that writes no results. */
  readonly status: "written" | "up to date" | "analysed" | "skipped" | "failed";
  readonly resultPath?: string;
  /** Why it failed, and the way out. */
  readonly message?: string;
  readonly notes: readonly string[];
}

export interface JobReport {
  readonly outcome: Outcome;
  readonly units?: Table;
}

/** What was done for an input. One that is skipped may not have been analysed. */
export interface Done {
  readonly status: Outcome["status"];
  readonly detection?: Detection;
  readonly notes?: readonly string[];
}

export interface JobSettings {
  readonly options: BatchOptions;
  readonly wantsUnits: boolean;
}

const NOTHING = { notes: [], unitCount: 0, prominentCount: 0, correctedCount: 0, syllableCount: 0, alignedCount: 0 };

/** How often an input is begun, when other runs keep writing its result first. */
const ATTEMPTS = 5;

/** Never throws: whatever goes wrong is this input's failure. */
export async function runJob(
  job: Job,
  detector: Detector,
  settings: JobSettings,
  progress?: Progress,
): Promise<JobReport> {
  const { input, resultPath } = job;
  const { options, wantsUnits } = settings;
  const { path } = input;
  try {
    const {
      status,
      detection,
      notes = [],
    } = await redoIfChanged(ATTEMPTS, () => work(job, detector, options, progress));
    if (!detection) return { outcome: { path, resultPath, status, ...NOTHING } };
    const outcome: Outcome = {
      path,
      resultPath,
      status,
      notes: [...new Set([...detection.recording.notes, ...notes])],
      ...countsOf(detection),
    };
    const tableOf =
      options.table || options.allColumns ? (await import("../tables/unit-table.js")).unitTable : markTable;
    return { outcome, units: wantsUnits ? tableOf(path, detection, options) : undefined };
  } catch (error) {
    return failedJob(job, error);
  }
}

async function work(
  { input, resultPath, isResult }: Job,
  detector: Detector,
  options: BatchOptions,
  progress?: Progress,
): Promise<Done> {
  const source = await openSource(input, options);
  if (source.document && (options.table || options.allColumns || options.show)) requireReadableText(source.document);
  if (isResult)
    return {
      status: "analysed",
      detection: await (await import("./read-result.js")).readResult(source, detector, progress),
    };
  // A table needs the scores, which the existing tier does not hold.
  const maySkip = options.skipExisting && !options.table && resultPath && existsSync(resultPath);
  if (maySkip && (await (await import("./skip.js")).isSurelyDone({ input, source, resultPath }, options)))
    return { status: "skipped" };

  const detection = await detector.detect(source, progress);
  if (!resultPath) return { status: "analysed", detection };
  const target = { input, source, resultPath, span: detection.recording.span };
  const tiers = newTiersOf(detection, options);
  // Words that have their times need no result, except that an --out-dir is to hold the whole corpus.
  if (tiers.length === 0 && !options.outDir) return { status: "skipped" };
  const earlier = await earlierResult(target, tiers);
  if (earlier) return (await import("./rerun.js")).rerun(target, earlier, detection, detector, options);
  await saveResult(target, tiers, options.replace);
  return { status: "written", detection };
}

export function failedJob({ input }: Job, error: unknown): JobReport {
  return { outcome: { ...failureOf(input.path, error), status: "failed", ...NOTHING } };
}
