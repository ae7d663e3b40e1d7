import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plus } from "../../src/signal/arithmetic.js";
import { totalOf } from "../../src/signal/summaries.js";
import { newCurve, withCurves } from "../../src/signal/workspace.js";
import { COMMAND, scratchFolder, testWith } from "../support/environment.js";
import { EXAMPLE } from "../support/sounds.js";

test("a calculation that outgrows the kernels' memory gets more", () => {
  const length = 2 ** 23;
  expect(withCurves(() => withCurves(() => totalOf(plus(newCurve(length).fill(1), 1))))).toBe(2 * length);
});

testWith("ffmpeg")("under ulimit -v, threads and codecs give the same results", () => {
  const folder = scratchFolder();
  const names = ["a.wav", "b.flac", "c.mp3", "d.ogg", "e.opus"];
  for (const name of names) execFileSync("ffmpeg", ["-v", "error", "-i", EXAMPLE, join(folder, name)]);
  const tableUnder = (limit) => {
    const command = [process.execPath, COMMAND, "detect", ...names, "--jobs", "5"];
    const outputs = ["--out-dir", limit, "--table", `${limit}.csv`];
    execFileSync("sh", ["-c", `ulimit -v ${limit} && exec "$@"`, "sh", ...command, ...outputs], {
      cwd: folder,
      stdio: "pipe",
    });
    return readFileSync(join(folder, `${limit}.csv`), "utf8");
  };
  const free = tableUnder("unlimited");
  expect(free).toContain("e.opus");
  expect([tableUnder("2000000"), tableUnder("4194304")]).toEqual([free, free]);
});
