/** Times whole processes with GNU time. */
import { readFileSync } from "node:fs";
import { execa } from "execa";
import { minimum } from "../../src/common/statistics.js";

/** With this set, Node spends longer reading certificates than starting, which would flatter the start-up ratio. */
const env = { NODE_EXTRA_CA_CERTS: undefined };

export interface Timing {
  /** Seconds of user and system time, on all threads. */
  readonly cpu: number;
  readonly wall: number;
  readonly megabytes: number;
  /** What the last run printed. */
  readonly output: string;
}

/**
 * The best of several runs, which is the one that other work on the machine disturbed least. GNU time counts in steps of
 * 10 ms, so a quick command is timed in batches of `repeats`.
 */
export async function timed(
  command: readonly string[],
  { runs = 3, repeats = 1, before = () => {} } = {},
): Promise<Timing> {
  const samples: number[][] = [];
  let output = "";
  for (let run = 0; run < runs; run++) {
    before();
    const loop = ["sh", "-c", `for i in $(seq ${repeats}); do "$@" || exit; done`, "sh", ...command];
    output = (await execa("time", ["-o", "timing", "-f", "%U %S %e %M", ...loop], { env })).stdout;
    samples.push(readFileSync("timing", "utf8").split(" ").map(Number));
  }
  const best = (measure: (sample: number[]) => number) => minimum(samples.map(measure));
  return {
    cpu: best(([user, system]) => user + system) / repeats,
    wall: best(([, , wall]) => wall) / repeats,
    megabytes: best(([, , , kilobytes]) => kilobytes) / 1024,
    output,
  };
}
