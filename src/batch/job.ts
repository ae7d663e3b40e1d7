/** One input of a batch, from its files to its result. */
import { existsSync } from "node:fs";
import { findSpeakers, newTierName } from "../annotation/speakers.js";
import type { Detector } from "../detection/detector.js";
import { DEFAULT_TIER_NAME, SCORE_SUFFIX } from "../detection/outputs.js";
import { failureOf } from "../files/failures.js";
import { saveResult } from "../files/result.js";
import { type FileSource, openSource, readAnnotationFile } from "../files/source.js";
import type { Table } from "../files/table.js";
import type { Progress } from "../speech/voice.js";
import type { BatchOptions } from "./options.js";
import type { Job } from "./plan.js";
import { unitTable } from "./unit-table.js";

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
}

export interface JobReport {
  readonly outcome: Outcome;
  readonly units?: Table;
}

export interface JobSettings {
  readonly options: BatchOptions;
  readonly wantsUnits: boolean;
}

const NOTHING = { notes: [], unitCount: 0, prominentCount: 0 };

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
    const source = await openSource(input);
    const skips = options.skipExisting && (await hasOurTiers(job, source, options));
    // A table needs the scores, which the existing tier does not hold.
    if (skips && !options.table) return { outcome: { path, resultPath, status: "skipped", ...NOTHING } };

    const detection = await detector.detect(source, progress);
    const saved =
      resultPath && !skips ? await saveResult({ input, source, detection, resultPath, options }) : undefined;
    const units = detection.tiers.flatMap((tier) => tier.units);
    const outcome: Outcome = {
      path,
      resultPath,
      status: saved ? (saved.changed ? "written" : "up to date") : skips ? "skipped" : "analysed",
      notes: [...new Set([...detection.recording.notes, ...(saved?.notes ?? [])])],
      unitCount: units.length,
      prominentCount: units.filter(({ level }) => level > 0).length,
    };
    return { outcome, units: wantsUnits ? unitTable(path, detection, options) : undefined };
  } catch (error) {
    return failedJob(job, error);
  }
}

export function failedJob({ input }: Job, error: unknown): JobReport {
  return { outcome: { ...failureOf(input.path, error), status: "failed", ...NOTHING } };
}

async function hasOurTiers(
  { input, resultPath }: Job,
  { document }: FileSource,
  options: BatchOptions,
): Promise<boolean> {
  if (!resultPath || !existsSync(resultPath)) return false;
  const result = document && resultPath === input.path ? document : (await readAnnotationFile(resultPath)).document;
  const base = options.outputTier ?? DEFAULT_TIER_NAME;
  const suffix = options.scoreTier ? SCORE_SUFFIX : "";
  const names = result.tiers.map(({ name }) => name);
  const speakers = document ? findSpeakers(document, options) : [];
  // Without speakers, only the audio would tell whether each channel gets a tier.
  if (speakers.length === 0) return names.some((name) => name.replace(/^channel \d+ - /, "") === base + suffix);
  return speakers.every((speaker) => names.includes(newTierName(speaker, base, speakers) + suffix));
}
