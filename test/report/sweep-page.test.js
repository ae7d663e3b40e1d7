import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sweepPage } from "../../src/report/sweep/page.js";
import { scratchFolder, testWith } from "../support/environment.js";
import { open } from "./support.js";

const methods = { duration: { kappa: 0.45, baseline: true } };
const material = { recordings: 9, units: 1150, unit: "word", reference: 'tier "gold"' };
const rates = { accuracy: 0.8, precision: 0.7, recall: 0.6, f: 0.65 };
const points = [1, 2].flatMap((order) =>
  ["energy", "f0", "energy+f0"].flatMap((tracks) =>
    [-1, 0, 1].map((lambda) => ({
      ...rates,
      values: { order, tracks, lambda },
      kappa: order / 10 + tracks.length / 30 - lambda ** 2 / 5,
    })),
  ),
);

testWith("chromium")("a sweep has a panel, a line and an x for its three parameters, and names its best", async () => {
  const path = join(scratchFolder(), "sweep.html");
  const sweeps = [{ decoding: "word", parameters: ["order", "tracks", "lambda"], points }];
  sweeps.push({
    decoding: "window",
    parameters: ["window"],
    points: [{ ...rates, values: { window: 0.2 }, kappa: 0.4 }],
  });
  const learningCurve = [0, 50, 100].map((words) => ({
    words,
    kappa: 0.6 + words / 1000,
    lowest: 0.55,
    highest: 0.75,
  }));
  writeFileSync(
    path,
    sweepPage({ sweeps, learningCurve, methods, material, citation: "model <script>&.json" }, [
      "/home/jane/<b>stories",
    ]),
  );
  const page = await open(path);
  expect(await page.locator(".citation").textContent()).toBe("model <script>&.json");
  expect(await page.locator("figcaption p").first().textContent()).toBe(
    "The highest κ is 0.50, with order n = 2, features = energy+f0, threshold λ = 0.",
  );
  expect(await page.locator(".corpus").textContent()).toBe(
    'Corpus: <b>stories. 1,150 words in 9 recordings, against tier "gold".',
  );
  expect(await page.locator(".overall").textContent()).toContain("κ = 0.50, with word decoding, order n = 2");
  const rows = page.locator("tbody").first().locator("tr");
  expect(await rows.count()).toBe(points.length);
  expect(await rows.first().locator("td").allTextContents()).toEqual([
    "2",
    "energy+f0",
    "0",
    "0.500",
    "0.800",
    "0.700",
    "0.600",
    "0.650",
  ]);
  const lineCounts = await page
    .locator(".panels svg")
    .evaluateAll((all) => all.map((svg) => svg.querySelectorAll("polyline").length));
  expect(lineCounts).toEqual([3, 3, 1, 1]);
  const panel = page.locator(".panels svg").nth(1);
  const [best, x, y] = [
    panel.locator(".best"),
    panel.getByText("0", { exact: true }),
    panel.locator(".tick", { hasText: "0.50" }),
  ];
  expect([await best.getAttribute("cx"), await best.getAttribute("cy")]).toEqual([
    await x.getAttribute("x"),
    await y.getAttribute("y"),
  ]);
});

test("categories, a single point and a flat curve are drawn without NaN", () => {
  const sweeps = [
    {
      decoding: "word",
      parameters: ["tracks"],
      points: points.filter(({ values }) => values.order === 1 && values.lambda === 0),
    },
    { decoding: "window", parameters: ["window"], points: [{ ...rates, values: { window: 0.2 }, kappa: 0 }] },
  ];
  const page = sweepPage(
    {
      sweeps,
      learningCurve: [{ words: 0, kappa: 1, lowest: 1, highest: 1 }],
      methods: {},
      material,
      citation: "",
    },
    ["."],
  );
  expect(page.match(/class="best"/g)).toHaveLength(3);
  expect(page).not.toMatch(/NaN|undefined|Infinity/);
});
