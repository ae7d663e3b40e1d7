import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { eafText } from "../annotation/support.js";
import { FIXTURES, scratchFolder, testWith } from "../support/environment.js";
import {
  detectedRows,
  exampleWith,
  expectHeard,
  focused,
  intervals,
  marking,
  open,
  unit,
  WAV,
  word,
  words,
  writeReport,
} from "./support.js";

const test = testWith("chromium");

const descriptions = (page) => page.locator(".unit").evaluateAll((all) => all.map((one) => one.ariaLabel));
const drawn = (page, count) => expect.poll(() => page.locator(".unit").count(), { timeout: 20_000 }).toBe(count);

test("the page works offline, shows the command line's labels in words and shading, and can be cited", async () => {
  const [page, rows] = [await open(await writeReport([WAV])), await detectedRows([WAV])];
  await drawn(page, rows.length);
  expect(await descriptions(page)).toEqual(
    rows.map(({ label, prominent }) => expect.stringMatching(`^${label}: ${prominent ? "" : "not "}prominent`)),
  );
  const prominent = rows.filter((row) => row.prominent).map(({ label }) => label);
  expect(await page.locator(".transcript strong").allTextContents()).toEqual(prominent);
  expect(await page.locator(".mark", { hasText: "P" }).count()).toBe(prominent.length);
  const blues = await page
    .locator(".box")
    .evaluateAll((all) => all.map((box) => 255 * getComputedStyle(box).fill.match(/[\d.]+/g)[2]));
  const byScore = rows.map(({ score }, i) => [score, blues[i]]).sort(([a], [b]) => a - b);
  expect(byScore.map(([, blue]) => blue)).toEqual(blues.toSorted((a, b) => b - a));
  expect(byScore[0][1] - byScore.at(-1)[1]).toBeGreaterThan(100);
  expect(await page.locator(".citation").textContent()).toMatch(/^3PRO .*method plus/);
});

test("a click plays exactly that word or utterance, and shows each cue's share", async () => {
  const [page, rows] = [await open(await writeReport([WAV])), await detectedRows([WAV])];
  await unit(page, "sister").click();
  await expectHeard(page, WAV, word("sister"));
  const shares = Object.entries(rows.find(({ label }) => label === "sister")).flatMap(([column, value]) =>
    column.startsWith("share_") ? [value] : [],
  );
  const shown = await page.locator(".shares .number").allTextContents();
  expect(shown.map((text) => Number(text.replace("−", "-")))).toEqual(
    shares.map((share) => expect.closeTo(share, 1.9)),
  );
  await page.locator(".transcript").getByText("never").click();
  await expectHeard(page, WAV, word("never"));
  await page.getByRole("button", { name: "Play utterance 2" }).click();
  await expectHeard(page, WAV, { start: word("My").start, end: word("river").end });
});

test("the pitch peak of a stressed word is drawn above that word", async () => {
  const page = await open(await writeReport([WAV]));
  const box = await unit(page, "never").boundingBox();
  const peakX = await page.locator("article:last-child .pitch").evaluate((path) => {
    const points = path
      .getAttribute("d")
      .match(/[\d.]+,[\d.]+/g)
      .map((point) => point.split(",").map(Number));
    return path.getScreenCTM().e + points.sort((a, b) => a[1] - b[1])[0][0];
  });
  expect(peakX).toBeGreaterThan(box.x);
  expect(peakX).toBeLessThan(box.x + box.width);
});

testWith("chromium", "sox")("the voice's own channel is played, at any rate and after a TIME_ORIGIN", async () => {
  const folder = scratchFolder();
  await execa("sox", [WAV, "-r", "44100", join(folder, "talk.wav"), "vol", "0.05", "pad", "1.5", "remix", "0", "1"]);
  const header = '<MEDIA_DESCRIPTOR MEDIA_URL="talk.wav" MIME_TYPE="audio/x-wav" TIME_ORIGIN="1500"/>';
  const spans = words.map(({ start, end, label }) => [Math.round(1000 * start), Math.round(1000 * end), label]);
  writeFileSync(join(folder, "talk.eaf"), eafText([{ name: "words", spans }], { header }));
  const page = await open(await writeReport([join(folder, "talk.eaf")]));
  await unit(page, "Monday").click();
  await expectHeard(page, WAV, word("Monday"));
});

test("markup in labels, tier names and file names appears as text", async () => {
  const labels = { yellow: "x<script>", bicycle: "R&D&amp;", Monday: 'say"so"', sister: "a</script><!--<img/src=x>" };
  const relabelled = intervals.map(([start, end, label]) => [start, end, labels[label] ?? label]);
  const gold = intervals.map(([start, end]) => [start, end, "1"]);
  const folder = exampleWith(
    [
      ["words", relabelled],
      ["<b>gold", gold],
    ],
    "<i>&",
  );
  const page = await open(await writeReport([join(folder, "<i>&.wav"), "--reference", "<b>gold"]));
  await drawn(page, words.length);
  const transcript = await page.locator(".transcript > *").allTextContents();
  expect(transcript).toEqual(words.map(({ label }) => labels[label] ?? label));
  expect(await page.locator(".labels text").allTextContents()).toEqual(
    expect.arrayContaining(Object.values(labels).slice(0, 3)),
  );
  await unit(page, "x<script>").click();
  expect(await page.locator(".details h2").textContent()).toBe("x<script>");
  expect(await page.locator(".summary").textContent()).toContain("<b>gold");
  expect(await page.title()).toContain("<i>&");
  expect(await page.locator("img, b, i").count()).toBe(0);
});

test("the keyboard alone reaches, plays and explains every word", async () => {
  const page = await open(await writeReport([WAV]));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return focused(page);
  };
  await page.getByText("What the cues mean").focus();
  expect(await press("Enter", "Tab")).toBe("Play utterance 1");
  expect(await page.getByText("Its place in the phrase").isVisible()).toBe(true);
  expect(await press("Tab")).toMatch(/^We: /);
  for (const { label } of words.slice(1)) expect(await press("ArrowRight")).toMatch(new RegExp(`^${label}: `));
  expect(await press("ArrowUp", "ArrowRight", "Enter")).toMatch(/^sister: /);
  await expectHeard(page, WAV, word("sister"));
  expect(await page.locator(".details h2").textContent()).toBe("sister");
  await press("Shift+Enter");
  await expectHeard(page, WAV, { start: word("My").start, end: word("river").end });
  expect(await press("Tab")).toBe("Play utterance 3");
});

test("doubtful words come first on request", async () => {
  const rows = await detectedRows([WAV]);
  const [first, second] = rows.toSorted((a, b) => Math.abs(a.score - 0.5) - Math.abs(b.score - 0.5));
  const page = await open(await writeReport([WAV]));
  await page.getByRole("button", { name: "Next doubtful word" }).click();
  expect(await focused(page)).toContain(`${first.label}: `);
  await page.keyboard.press("n");
  expect(await focused(page)).toContain(`${second.label}: `);

  const { score } = rows.find(({ label }) => label === "wants");
  const onThreshold = await open(await writeReport([WAV, "--threshold", String(score)]));
  await onThreshold.getByLabel("Doubtful first").check();
  expect(await onThreshold.locator(".place").first().textContent()).toContain("utterance 3");
  expect(await unit(onThreshold, "wants").textContent()).toContain("?");
  await onThreshold.keyboard.press("n");
  expect(await onThreshold.locator("output").textContent()).toBe(
    `1 of ${await onThreshold.locator(".doubtful").count()}`,
  );
});

test("disagreements are marked and can be shown alone, and unlabelled utterances have none", async () => {
  const rows = await detectedRows([WAV]);
  const labelled = intervals.filter(([, end]) => end <= word("river").end);
  const gold = labelled.map(([start, end, label]) => {
    const row = rows.find((candidate) => Math.abs(candidate.start - start) < 1e-3);
    return [start, end, row ? String(label === "rode" ? 1 - row.prominent : row.prominent) : ""];
  });
  gold.push([word("river").end, intervals.at(-1)[1], ""]);
  const page = await open(
    await writeReport([
      exampleWith([
        ["words", intervals],
        ["gold", gold],
      ]),
      "--reference",
      "gold",
    ]),
  );
  await drawn(page, words.length);
  expect((await descriptions(page)).filter((text) => text.includes("differs"))).toEqual([
    expect.stringMatching(/^rode: /),
  ]);
  expect(await unit(page, "rode").textContent()).toContain("≠");
  expect(await page.locator(".summary").textContent()).toContain("1 of 14 differ");
  await page.getByLabel("Only disagreements").check();
  expect(await page.locator(".transcript").allTextContents()).toEqual(["My sister rode it to the river "]);
});

test("without timed words, syllables are shown under their sentence and can be heard", async () => {
  const args = [WAV, "--tier", "sentences", "--decoding", "window"];
  const [page, rows] = [await open(await writeReport(args)), await detectedRows(args)];
  await drawn(page, rows.length);
  expect(await page.locator(".transcript").first().textContent()).toMatch(/^We bought a yellow bicycle/);
  await page.locator(".unit").nth(3).click();
  await expectHeard(page, WAV, rows[3]);
});

test("a corpus has an index with shares, warnings and failures, and draws only what is near", async () => {
  const corpus = join(FIXTURES, "corpus");
  const troubled = exampleWith([["words", intervals]]);
  writeFileSync(join(troubled, "broken.wav"), "not audio");
  const page = await open(await writeReport([corpus, troubled, "--reference", "emphasis"], 1));
  const rowOf = (name) => page.locator("nav tr", { hasText: name }).textContent();
  const rows = await detectedRows([join(corpus, "ben_2.wav")]);
  const share = Math.round((100 * rows.filter((row) => row.prominent).length) / rows.length);
  expect(await rowOf("ben_2")).toContain(`${rows.length} words${share}%`);
  expect(await rowOf("broken.wav")).toMatch(/Failed: .*audio/);
  expect(await rowOf("talk.TextGrid")).toContain("no labels on");

  const [first, last] = [page.locator("article").first(), page.locator("article").last()];
  await first.locator("svg").first().waitFor();
  expect(await last.locator("svg").count()).toBe(0);
  await page.locator("nav .link").last().click();
  await last.locator("svg").first().waitFor();
  await first.locator("svg").first().waitFor({ state: "detached" });
});

test("a long utterance is broken into lines that fit a narrow window, with no labels overlapping", async () => {
  const page = await open(await writeReport([WAV, "--min-pause", "5"]));
  await page.setViewportSize({ width: 600, height: 1100 });
  await expect.poll(() => page.locator("article svg").count(), { timeout: 20_000 }).toBeGreaterThan(2);
  expect(await page.locator(".labels text").allTextContents()).toEqual(words.map(({ label }) => label));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(600);
  const boxes = await page
    .locator(".labels text")
    .evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
  const collides = (a, b) => b && a.right > b.left && Math.abs(a.top - b.top) < 8;
  expect(boxes.filter((box, i) => collides(box, boxes[i + 1]))).toEqual([]);
});

test("two speakers are shown in turns, each by name and with their own sound", async () => {
  const [from, to] = [word("My").start, word("river").end];
  const spokenBy = (isB) =>
    intervals.map(([start, end, label]) => [start, end, (start >= from && end <= to) === isB ? label : ""]);
  const page = await open(
    await writeReport([
      exampleWith([
        ["A - words", spokenBy(false)],
        ["B - words", spokenBy(true)],
      ]),
    ]),
  );
  const places = await page.locator(".place").allTextContents();
  expect(places.map((place) => /\w · utterance \d/.exec(place)[0])).toEqual([
    "A · utterance 1",
    "B · utterance 1",
    "A · utterance 2",
  ]);
  for (const label of ["rode", "wants"]) {
    await unit(page, label).click();
    await expectHeard(page, WAV, word(label));
  }
});

test("the round button stops what plays, and then plays again", async () => {
  const page = await open(await writeReport([WAV, "--min-pause", "5"]));
  await page.getByRole("button", { name: "Play utterance 1" }).click();
  await page.getByRole("button", { name: "Stop utterance 1" }).click();
  expect(await page.locator(".cursor").count()).toBe(0);
  expect(await page.locator(".play").getAttribute("aria-label")).toBe("Play utterance 1");
});

test("every reference has its row and its count, and a key goes through the disagreements", async () => {
  const ours = (await detectedRows([WAV])).filter((row) => row.prominent).map(({ label }) => label);
  const folder = exampleWith([
    ["words", intervals],
    ["anna", marking([...ours, "rode"])],
    ["ben", marking([...ours, "bought", "rode", "walk"])],
  ]);
  const page = await open(await writeReport([folder, "--reference", "anna", "--reference", "ben"]));
  expect(await page.locator(".summary").textContent()).toMatch(
    /1 of 20 differ from “anna” · 3 of 20 differ from “ben”/,
  );
  const counter = page.locator("output").last();
  await page.getByRole("button", { name: "Next disagreement" }).click();
  expect([await focused(page), await counter.textContent()]).toEqual([
    expect.stringMatching(/^bought: .*ben$/),
    "1 of 3",
  ]);
  await page.keyboard.press("d");
  expect([await focused(page), await counter.textContent()]).toEqual([
    expect.stringMatching(/^rode: .*anna.*ben$/),
    "2 of 3",
  ]);
  for (const key of ["f", "d"]) await page.keyboard.press(key);
  expect([await focused(page), await counter.textContent()]).toEqual([expect.stringMatching(/^walk: /), "2 of 2"]);
});

test("without words, disagreements are counted among the marks and not among all syllables", async () => {
  const page = await open(
    await writeReport([WAV, "--tier", "sentences", "--decoding", "window", "--reference", "emphasis"]),
  );
  expect(await page.locator(".summary").textContent()).toMatch(/\d of 5 marks in “emphasis” missed, \d added$/);
});

for (const method of ["plus", "3pro"]) {
  test(`a score of ${method} is explained in measurements`, async () => {
    const page = await open(await writeReport([WAV, "--method", method]));
    await unit(page, "yellow").click();
    const explanation = await page.locator(".explanation").textContent();
    // The synthetic voice rises from 115 to 155 Hz there, and its neighbours stay near 110 Hz.
    expect(explanation).toMatch(/[56] semitones above its neighbours.*\d times the expected length/);
    expect(/standard deviations above/.test(explanation)).toBe(method === "3pro");
  });
}

test("phrases and accents are drawn when they are asked for, and an accent follows its word's label", async () => {
  const rows = await detectedRows([WAV, "--boundaries"]);
  const page = await open(await writeReport([WAV, "--boundaries", "--accent-tier"]));
  await drawn(page, rows.length);
  expect(await page.locator(".phrase-end").count()).toBe(rows.filter(({ boundary }) => boundary >= 0.5).length);
  const accents = rows.filter((row) => row.prominent).length;
  expect(await page.locator(".accent").count()).toBe(accents);
  await unit(page, "yellow").locator(".flip").click();
  expect(await page.locator(".accent").count()).toBe(accents - 1);
});
