import { Worker } from "node:worker_threads";

/** Starts a thread on `batch/worker.ts`, which the build bundles as an entry of its own. */
export function startWorker(workerData: unknown): Worker {
  const sea = process.getBuiltinModule?.("node:sea");
  return sea?.isSea()
    ? new Worker(sea.getAsset("worker.cjs", "utf8"), { eval: true, workerData })
    : new Worker(new URL("./worker.cjs", import.meta.url), { workerData });
}
