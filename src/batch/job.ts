/** One input of a batch, from its files to its result. */
import { existsSync } from "node:fs";
import { requireReadableText } from "../annotation/encoding.js";
import { sum } from "../common/statistics.js";
import type { Detector } from "../detection/detector.js";
import { newTiersOf } from "../detection/outputs.js";
import type { Detection } from "../detection/types.js";
import { redoIfChanged } from "../files/destination.js";
import { failureOf } from "../files/failures.js";
import { earlierResult, saveResult } from "../files/result.js";
import { openSource } from "../files/source.js";
import type { Table } from "../files/table.js";
import type { Progress } from "../speech/voice.js";
import { markTable } from "./mark-table.js";
import type { BatchOptions } from "./options.js";
import type { Job } from "./plan.js";

/** What became of one input. */
export interface Outcome {
  readonly path: string;
  /** `analysed` is for a batch that writes no results. */
  readonly status: "written" | "up to date" | "analysed" | "skipped" | "failed";
  readonly resultPath?: string;
  /** Why it failed, and the way out. */
  readonly message?: string;
  readonly notes: readonly string[];
  readonly unitCount: number;
  readonly prominentCount: number;
  /** How many units the tier labels otherwise than 3PRO does. */
  readonly correctedCount: number;
  /** How many units are syllables, for want of words. */
  readonly syllableCount: number;
  /** How many words have the times that 3PRO found. */
  readonly alignedCount: number;
}

export interface JobReport {
  readonly outcome: Outcome;
  readonly units?: Table;
}

export interface JobSettings {
  readonly options: BatchOptions;
  readonly wantsUnits: boolean;
}

const NOTHING = { notes: [], unitCount: 0, prominentCount: 0, correctedCount: 0, syllableCount: 0, alignedCount: 0 };

/** How often an input is begun, when other runs keep writing its result first. */
const ATTEMPTS = 5;

const existing = () => import("./existing.js");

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
    const units = detection.tiers.flatMap((tier) => tier.units);
    const words = detection.tiers.flatMap(({ voice }) => voice.wordTier?.annotations ?? []);
    const outcome: Outcome = {
      path,
      resultPath,
      status,
      notes: [...new Set([...detection.recording.notes, ...notes])],
      unitCount: units.length,
      prominentCount: units.filter(({ level }) => level > 0).length,
      correctedCount: units.filter(({ level, detected }) => level !== detected).length,
      syllableCount: sum(detection.tiers.map(({ voice, units }) => (voice.hasWords ? 0 : units.length))),
      alignedCount: words.length || units.filter(({ alignment }) => alignment !== undefined).length,
    };
    const tableOf = options.table || options.allColumns ? (await import("./unit-table.js")).unitTable : markTable;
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
): Promise<{ status: Outcome["status"]; detection?: Detection; notes?: string[] }> {
  const source = await openSource(input, options);
  if (source.document && (options.table || options.allColumns || options.show)) requireReadableText(source.document);
  if (isResult)
    return { status: "analysed", detection: await (await existing()).readResult(source, detector, progress) };
  // A table needs the scores, which the existing tier does not hold.
  const maySkip = options.skipExisting && !options.table && resultPath && existsSync(resultPath);
  if (maySkip && (await (await existing()).isSurelyDone({ input, source, resultPath }, options)))
    return { status: "skipped" };

  const detection = await detector.detect(source, progress);
  if (!resultPath) return { status: "analysed", detection };
  const target = { input, source, resultPath, span: detection.recording.span };
  const tiers = newTiersOf(detection, options);
  if (options.alignOnly && !detection.tiers.some(({ voice }) => voice.hasWords)) {
    const wayOut = "Put a transcript beside it, or name one with --transcript.";
    throw new InputError(["There is no text to align.", wayOut, ...detection.recording.notes].join(" "));
  }
  // Words that have their times need no result, except that an --out-dir is to hold the whole corpus.
  if (tiers.length === 0 && !options.outDir) return { status: "skipped" };
  const earlier = await earlierResult(target, tiers);
  // A file that ELAN cannot open is repaired in any case, and keeps its tier.
  const isRepair = earlier?.document.needsRepair && !options.replace;
  const kept =
    earlier &&
    (options.skipExisting || isRepair) &&
    (await (await existing()).asInResult(target, earlier, detection, tiers, detector));
  if (kept && !isRepair) return { status: "skipped", detection: kept };
  const isRealigned = earlier && !options.alignOnly && detection.tiers.some(({ voice }) => voice.wordTier);
  const rescored = isRealigned && (await (await existing()).onWordsOfResult(target, earlier, detection, detector));
  const final = rescored ? newTiersOf(rescored, options) : tiers;
  const { changed, notes } = await saveResult(target, final, options.replace, earlier);
  return { status: changed ? "written" : "up to date", detection: kept || rescored || detection, notes };
}

export function failedJob({ input }: Job, error: unknown): JobReport {
  return { outcome: { ...failureOf(input.path, error), status: "failed", ...NOTHING } };
}
