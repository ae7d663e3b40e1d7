/** What this process may use of the machine, which a cluster or a container can limit. */
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";

const LIMITS_FILE = "/proc/self/limits";
const MEMORY_PER_THREAD = 500e6;
/** Most of it is only reserved, by V8 and the codecs. A thread that finds too little takes the process down. */
const ADDRESSES_PER_THREAD = 2e9;

/** In bytes: `ulimit -v`, which only Linux enforces. */
export function addressLimit(): number {
  const limits = existsSync(LIMITS_FILE) ? readFileSync(LIMITS_FILE, "utf8") : "";
  return Number(/^Max address space +(\d+)/m.exec(limits)?.[1] ?? Number.POSITIVE_INFINITY);
}

/** How many threads can start at all, the main one included. */
export function possibleThreads(): number {
  return Math.max(1, Math.floor(addressLimit() / ADDRESSES_PER_THREAD));
}

/** How many threads can work side by side. */
export function availableThreads(): number {
  const cores = Math.min(availableParallelism(), Number(process.env.SLURM_CPUS_PER_TASK) || Number.POSITIVE_INFINITY);
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.floor(Math.min(cores, memory / MEMORY_PER_THREAD, possibleThreads())));
}
