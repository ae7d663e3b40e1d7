/** Detection over files and folders: what `3pro detect`, the library and Praat's folder command run. */
import { createDetector, type Detector } from "../detection/detector.js";
import { checkDestination, type Destination } from "../files/destination.js";
import { type Failure, failureOf } from "../files/failures.js";
import { filesOf } from "../files/inputs.js";
import { recordSettings, settingsDestination } from "../files/settings.js";
import { type Table, TableCollector, writeTable } from "../files/table.js";
import type { Progress } from "../speech/voice.js";
import { UNIT_COLUMNS } from "../tables/mark-table.js";
import type { JobReport, Outcome } from "./job.js";
import type { BatchOptions } from "./options.js";
import { checkBatchOptions, type Job, planJobs } from "./plan.js";
import { createQueue } from "./queue.js";
import { runQueue, type Supervision } from "./schedule.js";

export interface BatchSummary {
  /** Version, method, model and settings on one line. */
  readonly citation: string;
  /** In the order of the inputs. */
  readonly outcomes: readonly Outcome[];
  /** The inputs that failed, and a table or settings file that could not be written. */
  readonly failures: readonly Failure[];
  /** On the batch as a whole. */
  readonly notes: readonly string[];
  /** How many inputs an interruption left undone. */
  readonly remaining: number;
  /** One row per unit. Filled for `table`, for `show` and for a single input. */
  readonly units: Table;
  /** Where the table went, when it was written. */
  readonly tablePath?: string;
}

/** Throws only when nothing can be begun. An aborted `signal` lets the inputs in hand finish, and begins no other. */
export async function runBatch(
  paths: readonly string[],
  { signal, ...options }: BatchOptions & { readonly signal?: AbortSignal } = {},
  progress?: Progress,
): Promise<BatchSummary> {
  checkBatchOptions(options);
  const detector = await createDetector(options);
  return runJobs(await planJobs(paths, options), detector, options, { progress, signal });
}

/** `isFinal` is asked before the table is written. */
export async function runJobs(
  jobs: readonly Job[],
  detector: Detector,
  options: BatchOptions,
  {
    isFinal,
    ...supervision
  }: Omit<Supervision, "receive"> & { isFinal?(outcomes: readonly Outcome[]): Promise<boolean> },
): Promise<BatchSummary> {
  const { show, outDir, replace } = options;
  const table = options.table ? await tableDestination(options.table, jobs, options) : undefined;
  const settings = outDir ? settingsDestination(outDir, replace) : undefined;
  if (table) checkDestination(table);
  if (settings) checkDestination(settings);

  const outcomes: Outcome[] = [];
  const failures: Failure[] = [];
  const collector = new TableCollector(UNIT_COLUMNS);
  let units: Table = collector;
  const noteFailure = (path: string) => (error: unknown) => void failures.push(failureOf(path, error));
  let recording: Promise<void> | undefined;
  const receive = ({ outcome, units: rows }: JobReport) => {
    const { path, status, message } = outcome;
    outcomes.push(outcome);
    if (rows && jobs.length === 1) units = rows;
    else if (rows) collector.add(rows);
    if (message !== undefined) failures.push({ path, message });
    // With the first result, so that a run that is killed leaves it and one that changes nothing does not.
    if (settings && (status === "written" || status === "up to date")) {
      recording ??= recordSettings(settings, detector).catch(noteFailure(settings.path));
    }
  };
  const wantsUnits = Boolean(table || show || options.allColumns) || jobs.length === 1;
  const notes = await runQueue(createQueue(jobs, { options, wantsUnits }), detector, { ...supervision, receive });
  await recording;

  const remaining = jobs.length - outcomes.length;
  // An earlier table is worth more than half of one, or than the empty one of a run in which everything failed.
  const allFailed = jobs.length > 0 && outcomes.every(({ status }) => status === "failed");
  const stands = remaining === 0 && !allFailed && ((await isFinal?.(outcomes)) ?? true);
  const tablePath =
    table && stands
      ? await writeUnits(table, units, options).then(() => table.path, noteFailure(table.path))
      : undefined;
  return { citation: detector.citation, outcomes, failures, notes, remaining, units, tablePath };
}

async function tableDestination(
  path: string,
  jobs: readonly Job[],
  { shard, replace, model }: BatchOptions,
): Promise<Destination> {
  const { TABLE, tableOfShard } = await import("../tables/table-kind.js");
  const inputs = jobs.map(({ input }) => input);
  return {
    path,
    kind: shard ? tableOfShard(inputs.map((input) => input.path)) : TABLE,
    replace,
    sources: filesOf(inputs, model),
  };
}

async function writeUnits(destination: Destination, units: Table, options: BatchOptions): Promise<void> {
  // A shard may hold none of the inputs that have the tier.
  if (!options.shard) (await import("../tables/unit-table.js")).requireLabelColumns(units, options);
  await writeTable(destination, units);
}
