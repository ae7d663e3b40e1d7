/** Opens reports in Chromium, cut off from the network, and records what they play. */
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { gridText, readGrid, tierNamed, triples } from "../annotation/support.js";
import { FIXTURES, findProgram, run3pro, scratchFolder } from "../support/environment.js";

export const WAV = join(FIXTURES, "example.wav");
export const grid = await readGrid(readFileSync(join(FIXTURES, "example.TextGrid")));
export const intervals = triples(tierNamed(grid, "words").annotations);
export const words = tierNamed(grid, "words").annotations.filter(({ label }) => label);
export const word = (label) => words.find((candidate) => candidate.label === label);

export const unit = (page, label) => page.getByRole("button", { name: new RegExp(`^${label}: `) });
export const focused = (page) => page.evaluate(() => document.activeElement.getAttribute("aria-label"));
export const marked = (page) => page.locator(".transcript strong").allTextContents();

/** A folder with the example's sound and other tiers. */
export function exampleWith(tiers, name = "talk", folder = scratchFolder()) {
  copyFileSync(WAV, join(folder, `${name}.wav`));
  writeFileSync(join(folder, `${name}.TextGrid`), gridText(tiers, { end: grid.end }));
  return folder;
}

/** A tier on the words' intervals that marks the given ones. */
export const marking = (labels) =>
  intervals.map(([start, end, label]) => [start, end, labels.includes(label) ? "P" : ""]);

/** The words that a tier marks. */
export function wordsMarkedIn(document, name = "prominence") {
  const marks = tierNamed(document, name).annotations.filter(({ label }) => label === "P");
  const holds = ({ start, end }, time) => start < time && time < end;
  return words
    .filter(({ start, end }) => marks.some((mark) => holds(mark, (start + end) / 2)))
    .map(({ label }) => label);
}

let browser;
afterAll(() => browser?.close());

export async function writeReport(args, expectedStatus = 0) {
  const output = join(scratchFolder(), "my report.html");
  const { exitCode, stderr } = await run3pro(["report", ...args, "--output", output]);
  expect(exitCode, stderr).toBe(expectedStatus);
  return output;
}

/** The rows of `3pro detect --table`. */
export async function detectedRows(args) {
  const folder = scratchFolder();
  await run3pro(["detect", ...args, "--out-dir", folder, "--table", join(folder, "table.json")]);
  return JSON.parse(readFileSync(join(folder, "table.json"), "utf8"));
}

/** The test fails if the page asks for anything but itself, or logs or throws an error. */
export async function open(path, options = {}) {
  browser ??= await chromium.launch({ executablePath: findProgram("chromium") });
  const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 1100 }, ...options });
  const url = pathToFileURL(path).href;
  const faults = [];
  page.on("request", (request) => request.url() !== url && faults.push(request.url()));
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.addInitScript(recordPlaying);
  await page.goto(url);
  return page;
}

/** Checks that the page last played that span of a 16 kHz, 16-bit mono WAV: its length, and its very waveform. */
export async function expectHeard(page, wav, { start, end }, leastCorrelation = 0.98) {
  const heard = await page.evaluate(() => Array.from(window.heard));
  expect(Math.abs(heard.length - 16_000 * (end - start))).toBeLessThan(3);
  const bytes = readFileSync(wav);
  const first = bytes.indexOf("data") + 8 + 2 * Math.round(16_000 * start);
  const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
  const correlations = [-1, 0, 1].map((lag) => {
    const original = heard.map((_, i) => bytes.readInt16LE(first + 2 * (i + lag)));
    return dot(heard, original) / Math.sqrt(dot(heard, heard) * dot(original, original));
  });
  expect(Math.max(...correlations)).toBeGreaterThan(leastCorrelation);
}

/** Runs in the page. */
export function recordPlaying() {
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when, offset, duration) {
    const [from, to] = [offset, offset + duration].map((time) => Math.round(time * this.buffer.sampleRate));
    window.heard = this.buffer.getChannelData(0).slice(from, to);
    start.call(this, when, offset, duration);
  };
}
