/** Worker threads that share a batch with the main thread. */
import { statSync } from "node:fs";
import { availableThreads, possibleThreads } from "../common/machine.js";
import { startWorker } from "../common/threads.js";
import type { JobReport } from "./job.js";
import type { Job } from "./plan.js";
import type { Queue } from "./queue.js";

/** Rough seconds of work: for any file, and for a byte of WAV or of a compressed format. */
const COST = { file: 0.001, plainByte: 1e-8, compressedByte: 6e-8 };

/** A new thread compiles all the code again, and repays that only with this many seconds of work. */
const WORK_PER_THREAD = 0.5;

export function costOf({ input: { audioPath } }: Job): number {
  try {
    const perByte = /\.(wav|aif)\w?$/i.test(audioPath ?? "") ? COST.plainByte : COST.compressedByte;
    return COST.file + (audioPath ? statSync(audioPath).size * perByte : 0);
  } catch {
    return COST.file;
  }
}

/** As many threads as help, or as the user asks for, within what the machine allows. The main one is included. */
export function threadsFor(totalCost: number, asked?: number): number {
  if (asked) return Math.min(asked, possibleThreads());
  return Math.max(1, Math.min(availableThreads(), Math.floor(totalCost / WORK_PER_THREAD)));
}

/** Resolves when the thread has ended, with the error that ended it early, if one did. */
export function runWorker(queue: Queue, receive: (index: number, report: JobReport) => void): Promise<unknown> {
  const worker = startWorker(queue);
  return new Promise((resolve) => {
    let failure: unknown;
    worker.on("message", ([index, report]) => receive(index, report));
    worker.on("error", (error) => {
      failure = error;
    });
    worker.on("exit", () => resolve(failure));
  });
}
