/**
 * `npm run fuzz -- [--seconds 60] [--seed 1] [PARSER...]`: feeds damaged files to each parser. Every input must be read,
 * or refused with an InputError, in bounded time and memory. One that is not is kept, and the run fails.
 */
import { fork } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "rolldown";
import { BUNDLE_OPTIONS } from "./bundle.js";
import type { Job, Outcome } from "./fuzz/runner.js";
import { TARGETS } from "./fuzz/targets.js";

const HEAP_MEGABYTES = 512;
const HANG_SECONDS = 10;

/** Runs one parser in a process of its own, so that a hang or an exhausted heap can be survived and reported. */
async function fuzz(runnerPath: string, job: Job): Promise<boolean> {
  const runner = fork(runnerPath, [JSON.stringify(job)], {
    execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`],
  });
  const counts = { read: 0, refused: 0 };
  let watchdog: NodeJS.Timeout | undefined;
  runner.on("message", (outcome: Outcome) => {
    counts[outcome]++;
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      console.error(`No answer in ${HANG_SECONDS} s.`);
      runner.kill("SIGKILL");
    }, 1000 * HANG_SECONDS);
  });
  const [status] = await once(runner, "close");
  clearTimeout(watchdog);
  console.log(`${job.target}: ${counts.read} read, ${counts.refused} refused${status === 0 ? "" : ", then FAILED"}`);
  return status === 0;
}

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "60" }, seed: { type: "string", default: "1" } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(TARGETS);
const [seconds, seed] = [Number(values.seconds) / names.length, Number(values.seed)];
if (!(seconds > 0) || !Number.isInteger(seed) || !names.every((name) => Object.hasOwn(TARGETS, name))) {
  console.error(`Usage: npm run fuzz -- [--seconds N] [--seed N] [${Object.keys(TARGETS).join(" | ")}]...`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), "3pro-fuzz-"));
// The codecs' WebAssembly can only be imported through the bundler.
const runnerPath = join(folder, "runner.cjs");
await build({
  input: "scripts/fuzz/runner.ts",
  ...BUNDLE_OPTIONS,
  output: { file: runnerPath, format: "cjs", codeSplitting: false },
});
for (const target of names) {
  const inputPath = join(folder, "input");
  if (await fuzz(runnerPath, { target, seconds, seed, inputPath })) continue;
  const kept = join(folder, `${target}-seed-${seed}`);
  copyFileSync(inputPath, kept);
  console.error(`The input is kept as ${kept}`);
  process.exitCode = 1;
}
if (!process.exitCode) rmSync(folder, { recursive: true });
