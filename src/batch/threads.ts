/** Worker threads that share a batch with the main thread. */
import { statSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import type { JobReport } from "./job.js";
import type { Job } from "./plan.js";
import type { Queue } from "./queue.js";

/** Rough seconds of work: for any file, and for a byte of WAV or of a compressed format. */
const COST = { file: 0.001, plainByte: 1e-8, compressedByte: 6e-8 };

/** A new thread compiles all the code again, and repays that only with this many seconds of work. */
const WORK_PER_THREAD = 0.5;
const MEMORY_PER_THREAD = 500e6;

export function costOf({ input: { audioPath } }: Job): number {
  try {
    const perByte = /\.(wav|aif)\w?$/i.test(audioPath ?? "") ? COST.plainByte : COST.compressedByte;
    return COST.file + (audioPath ? statSync(audioPath).size * perByte : 0);
  } catch {
    return COST.file;
  }
}

/** As many threads as help, the main one included, within what a cluster or a container allows. */
export function helpfulThreads(totalCost: number): number {
  const cores = Math.min(availableParallelism(), Number(process.env.SLURM_CPUS_PER_TASK) || Number.POSITIVE_INFINITY);
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.floor(Math.min(cores, memory / MEMORY_PER_THREAD, totalCost / WORK_PER_THREAD)));
}

/** Resolves when the thread has ended, with the error that ended it early, if one did. */
export function runWorker(queue: Queue, receive: (index: number, report: JobReport) => void): Promise<unknown> {
  const sea = process.getBuiltinModule?.("node:sea");
  const worker = sea?.isSea()
    ? new Worker(sea.getAsset("worker.cjs", "utf8"), { eval: true, workerData: queue })
    : new Worker(new URL("./worker.cjs", import.meta.url), { workerData: queue });
  return new Promise((resolve) => {
    let failure: unknown;
    worker.on("message", ([index, report]) => receive(index, report));
    worker.on("error", (error) => {
      failure = error;
    });
    worker.on("exit", () => resolve(failure));
  });
}
