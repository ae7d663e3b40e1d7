import type { JobSettings } from "./job.js";
import type { Job } from "./plan.js";

/** A batch as every thread sees it. Each takes the next job that no other has taken. */
export interface Queue extends JobSettings {
  readonly jobs: readonly Job[];
  /** In shared memory: how many jobs were taken. */
  readonly taken: Int32Array;
}

export function createQueue(jobs: readonly Job[], settings: JobSettings): Queue {
  return { ...settings, jobs, taken: new Int32Array(new SharedArrayBuffer(4)) };
}

/** The indices of the jobs that fall to this thread. */
export function* takeJobs({ jobs, taken }: Queue): Generator<number> {
  for (let index = Atomics.add(taken, 0, 1); index < jobs.length; index = Atomics.add(taken, 0, 1)) yield index;
}

/** Lets no thread begin another job. */
export function closeQueue({ jobs, taken }: Queue): void {
  Atomics.store(taken, 0, jobs.length);
}
