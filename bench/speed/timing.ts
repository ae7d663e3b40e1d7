/** Times whole processes with GNU time. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { execa } from "execa";
import { minimum } from "../../src/common/statistics.js";

/** With this set, Node spends longer reading certificates than starting, which would flatter the start-up ratio. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export interface Timing {
  /** Seconds of user and system time, on all threads. */
  readonly cpu: number;
  readonly wall: number;
  readonly megabytes: number;
  /** What the last run printed. */
  readonly output: string;
}

/** The best of several runs, which is the one that other work on the machine disturbed least. */
export async function timed(command: readonly string[], { runs = 3, before = () => {} } = {}): Promise<Timing> {
  const samples: number[][] = [];
  let output = "";
  for (let run = 0; run < runs; run++) {
    before();
    output = (await execa("time", ["-o", "timing", "-f", "%U %S %e %M", ...command], { env })).stdout;
    samples.push(readFileSync("timing", "utf8").split(" ").map(Number));
  }
  const best = (measure: (sample: number[]) => number) => minimum(samples.map(measure));
  return {
    cpu: best(([user, system]) => user + system),
    wall: best(([, , wall]) => wall),
    megabytes: best(([, , , kilobytes]) => kilobytes) / 1024,
    output,
  };
}

/** Seconds for one run of a command that is too quick for GNU time's steps of 10 ms. */
export function wallTime([program, ...args]: readonly string[]): number {
  const before = performance.now();
  execFileSync(program, args, { env, stdio: "pipe" });
  return (performance.now() - before) / 1000;
}
