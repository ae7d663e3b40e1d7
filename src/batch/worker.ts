/** The program of a worker thread, which shares a batch or helps with one long recording. */
import { parentPort, workerData } from "node:worker_threads";
import { type Queue, takeJobs } from "./queue.js";

async function work(queue: Queue): Promise<void> {
  const [{ createDetector }, { runJob }] = await Promise.all([import("../detection/detector.js"), import("./job.js")]);
  const detector = await createDetector(queue.options);
  for (const index of takeJobs(queue)) {
    const { outcome, units } = await runJob(queue.jobs[index], detector, queue);
    parentPort?.postMessage([index, { outcome, units: units && { ...units, rows: [...units.rows] } }]);
  }
}

if ("jobs" in workerData) work(workerData);
else import("../detection/rounds-thread.js").then(({ sendRounds }) => sendRounds(workerData));
