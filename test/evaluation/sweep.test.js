import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate } from "../../src/evaluation/evaluate.js";
import { gridsOf } from "../../src/evaluation/sweep/grids.js";
import { run3pro, scratchFolder } from "../support/environment.js";
import { CORPUS, reference } from "./support.js";

const published = { reference, method: ["3pro"] };

test.each([
  ["word decoding", ["lambda=-0.5,0.5", "order=1,3", "tracks=f0,energy+tilt"], {}],
  ["window decoding", ["window=0.05:0.35:0.3", "codebook-size=4,8"], {}],
  ["counts fitted by folds", ["lambda=0.25", "codebook-size=4,32"], { refit: true }],
])("each point of a sweep equals a run with its settings: %s", async (_, sweep, more) => {
  const { sweeps } = await evaluate([CORPUS], { ...published, ...more, sweep });
  expect(new Set(sweeps[0].points.map(({ kappa }) => kappa)).size).toBeGreaterThan(1);
  for (const { values, ...measures } of sweeps[0].points) {
    const { methods } = await evaluate([CORPUS], {
      ...published,
      ...more,
      ...values,
      tracks: values.tracks?.split("+"),
    });
    expect(methods[more.refit ? "3pro-refitted" : "3pro"]).toMatchObject(measures);
  }
});

test("a range includes both ends, with no rounding dust", () => {
  expect(gridsOf({ sweep: ["lambda=-0.3:0.3:0.1"] })[0].axes.lambda).toEqual([-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]);
});

test.each([
  [{ sweep: ["gamma"] }, /takes codebook-size, order, tracks, lambda, window or paper/],
  [{ sweep: ["order=0:3:1"] }, /--order takes a whole number from 1 to 5/],
  [{ sweep: ["lambda=1:0:0.1"] }, /FROM:TO:STEP/],
  [{ sweep: ["lambda=0:1:1e-12"] }, /at most 100000 points/],
  [{ sweep: ["tracks=f0+pitch"] }, /any of energy, f0, tilt/],
  [{ sweep: ["order"], order: 2 }, /--order fixes what --sweep varies/],
  [{ sweep: ["lambda"], decoding: "window" }, /is for word decoding/],
])("a sweep that makes no sense is refused: %j", (options, message) => {
  expect(() => gridsOf(options)).toThrow(message);
});

test("one command gives the paper's tables for both decodings, and draws them", async () => {
  const plot = join(scratchFolder(), "sweep.html");
  const { stdout, exitCode } = await run3pro([
    "evaluate",
    CORPUS,
    "--reference",
    "emphasis",
    "--sweep",
    "paper",
    "--plot",
    plot,
  ]);
  expect(exitCode).toBe(0);
  for (const decoding of ["window", "word"]) expect(stdout).toContain(`3pro with ${decoding} decoding`);
  // Seven sets of tracks at three orders, for each decoding.
  expect(stdout.match(/^[123] +(energy|f0|tilt)/gm)).toHaveLength(42);
  expect(readFileSync(plot, "utf8")).toContain("<svg");
});

test("a window of 10 or more is in milliseconds, as it is for --window", async () => {
  const sweepOf = async (text) => (await evaluate([CORPUS], { ...published, sweep: [text] })).sweeps;
  expect(await sweepOf("window=100:300:100")).toEqual(await sweepOf("window=0.1:0.3:0.1"));
});
