/** The commands that are timed. They run in the scratch folder. */
import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { minimum } from "../../src/common/statistics.js";
import { makeAudio } from "./material.js";
import { type Timing, timed } from "./timing.js";

export const ROOT = resolve(import.meta.dirname, "../..");
export const THREE_PRO = [process.execPath, join(ROOT, "dist/3pro.cjs")];
export const TO_PITCH = "To Pitch: 0, 75, 600";

export const clearResults = () => rmSync("results", { recursive: true, force: true });

/** Every run writes its results anew, on one thread unless `jobs` allows more. */
export function detect(args: readonly string[], runs = 5, jobs = 1): Promise<Timing> {
  const command = [...THREE_PRO, "detect", ...args, "--out-dir", "results", "--jobs", `${jobs}`];
  return timed(command, { runs, before: clearResults });
}

export function praat(script: string, runs = 1): Promise<Timing> {
  writeFileSync("bench.praat", script);
  return timed(["praat", "--no-pref-files", "--no-plugins", "--run", "bench.praat"], { runs });
}

let tenMinutes: Timing | undefined;

/** The CPU time of `To Pitch` for so many seconds of 44.1 kHz audio, scaled from ten minutes. */
export async function toPitchTime(seconds: number): Promise<number> {
  tenMinutes ??= await praat(`Read from file: "${await makeAudio("ten.wav", 600)}"\n${TO_PITCH}`, 3);
  return (tenMinutes.cpu * seconds) / 600;
}

/** The wall time of one step in Praat, by its own stopwatch. */
export async function stepInPraat(preparation: string, step: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 3; run++) {
    const { output } = await praat(`${preparation}\nstopwatch\n${step}\nappendInfoLine: stopwatch`);
    times.push(Number(output.trim().split("\n").at(-1)));
  }
  return minimum(times);
}
