/** Feeds one parser until the time is up. Anything but a result or an InputError ends the process. */
import { writeFileSync } from "node:fs";
import { InputError } from "../../src/common/errors.js";
import { seededRandom } from "../../src/common/random.js";
import { mutated } from "./mutations.js";
import { TARGETS } from "./targets.js";

export interface Job {
  readonly target: string;
  readonly seconds: number;
  readonly seed: number;
  /** Always holds the input being tried. */
  readonly inputPath: string;
}

export type Outcome = "read" | "refused";

/** The heap's own cap does not cover buffers or WebAssembly. */
const MAX_MEGABYTES = 1024;

async function run({ target, seconds, seed, inputPath }: Job): Promise<void> {
  writeFileSync(inputPath, "");
  const samples = await TARGETS[target].samples();
  const random = seededRandom(seed);
  // Without a PATH, a damaged recording is not handed on to ffmpeg, which is not ours to test.
  process.env.PATH = "";
  // The Opus decoder logs each damaged packet, which would bury the results. An uncaught error is still printed.
  console.error = () => {};

  const deadline = Date.now() + 1000 * seconds;
  for (let round = 0; Date.now() < deadline; round++) {
    const isIntact = round < samples.length;
    const sample = samples[round % samples.length];
    const input = isIntact ? sample : mutated(sample, random);
    TARGETS[target].mend?.(input);
    writeFileSync(inputPath, input);
    let outcome: Outcome = "read";
    try {
      await TARGETS[target].parse(input, inputPath);
    } catch (error) {
      if (isIntact || !(error instanceof InputError)) throw error;
      outcome = "refused";
    }
    if (process.resourceUsage().maxRSS > 1024 * MAX_MEGABYTES) throw new Error(`Over ${MAX_MEGABYTES} MB were in use.`);
    await new Promise((resolve) => process.send?.(outcome, resolve));
  }
  process.disconnect();
}

run(JSON.parse(process.argv[2]));
