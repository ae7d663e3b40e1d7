/** The program of a worker thread, which the build bundles as an entry of its own. */
import { parentPort, workerData } from "node:worker_threads";
import { createDetector } from "../detection/detector.js";
import { runJob } from "./job.js";
import { type Queue, takeJobs } from "./queue.js";

async function work(queue: Queue): Promise<void> {
  const detector = await createDetector(queue.options);
  for (const index of takeJobs(queue)) {
    const { outcome, units } = await runJob(queue.jobs[index], detector, queue);
    parentPort?.postMessage([index, { outcome, units: units && { ...units, rows: [...units.rows] } }]);
  }
}

work(workerData);
