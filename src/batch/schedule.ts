/** Getting a batch's jobs done, on as many threads as help, with reports in the order of the jobs. */
import { InputError, messageOf } from "../common/errors.js";
import { sum } from "../common/statistics.js";
import type { Detector } from "../detection/detector.js";
import type { Progress } from "../speech/voice.js";
import { failedJob, type JobReport, runJob } from "./job.js";
import { closeQueue, type Queue, takeJobs } from "./queue.js";

/**
 * The time between two turns of the event loop: a share of the batch's time so far, and at most these milliseconds.
 * Node takes a turn for idle time, and spends it on collecting all its garbage.
 */
const BETWEEN_TURNS = { share: 0.2, most: 1000 };

export interface Supervision {
  /** Gets each report once those before it are in. */
  readonly receive: (report: JobReport) => void;
  readonly progress?: Progress;
  readonly signal?: AbortSignal;
}

/** Returns what the user should be told about the threads. */
export async function runQueue(
  queue: Queue,
  detector: Detector,
  { receive, progress, signal }: Supervision,
): Promise<string[]> {
  const { jobs, options } = queue;
  if (jobs.length === 1) {
    receive(await runJob(jobs[0], detector, queue, progress));
    return [];
  }

  const { costOf, runWorker, threadsFor } = await import("./threads.js");
  const costs = jobs.map(costOf);
  const total = sum(costs);
  const early = new Map<number, JobReport>();
  let [passedOn, done] = [0, 0];
  const accept = (index: number, report: JobReport) => {
    early.set(index, report);
    for (let next = early.get(passedOn); next; next = early.get(passedOn)) {
      early.delete(passedOn++);
      receive(next);
    }
    done += costs[index];
    progress?.(Math.min(1, done / total));
  };

  const stop = () => closeQueue(queue);
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  const threadCount = Math.min(jobs.length, threadsFor(total, options.jobs));
  const workers = Array.from({ length: threadCount - 1 }, () => runWorker(queue, accept));
  const began = Date.now();
  let nextTurn = began;
  for (const index of takeJobs(queue)) {
    accept(
      index,
      await runJob(jobs[index], detector, queue, (share) => progress?.((done + share * costs[index]) / total)),
    );
    // The work never waits for anything, so the workers' reports and Ctrl-C need a turn made for them.
    if (Date.now() < nextTurn) continue;
    await new Promise(setImmediate);
    nextTurn = Date.now() + Math.min(BETWEEN_TURNS.most, BETWEEN_TURNS.share * (Date.now() - began));
  }
  const crash = (await Promise.all(workers)).find(Boolean);
  signal?.removeEventListener("abort", stop);

  // Only an interruption or a thread's death, as from lack of memory, leaves gaps.
  const death = new InputError(`Its thread stopped (${messageOf(crash)}). Run the command again with --jobs 1.`);
  for (let index = passedOn; index < jobs.length; index++) {
    const report = early.get(index) ?? (signal?.aborted ? undefined : failedJob(jobs[index], death));
    if (report) receive(report);
  }
  return crash ? [`A thread stopped (${messageOf(crash)}), and the others went on without it.`] : [];
}
