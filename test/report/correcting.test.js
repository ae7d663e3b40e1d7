import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { eafText, readEaf, readGrid } from "../annotation/support.js";
import { run3pro, scratchFolder, testWith } from "../support/environment.js";
import {
  detectedRows,
  exampleWith,
  expectHeard,
  focused,
  intervals,
  marked,
  marking,
  open,
  unit,
  WAV,
  words,
  wordsMarkedIn,
  writeReport,
} from "./support.js";

const test = testWith("chromium");
const DETECTED = ["yellow", "Monday", "sister", "river", "never"];
const CORRECTED = ["bought", "Monday", "sister", "river", "never"];

const flip = (page, label) => unit(page, label).locator(".flip").click();

async function downloadOf(page, action = () => page.getByRole("button", { name: "Save corrections" }).click()) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

async function correctedPage(args) {
  const path = await writeReport(args);
  const page = await open(path);
  for (const label of ["bought", "yellow"]) await flip(page, label);
  return { page, path };
}

/** Whether leaving the page asks first. */
async function reload(page) {
  let asked = false;
  const accept = (dialog) => {
    asked = dialog.type() === "beforeunload";
    dialog.accept();
  };
  page.on("dialog", accept);
  await page.reload();
  page.off("dialog", accept);
  return asked;
}

test("a click or a key flips a label, and undo and redo go back and forth", async () => {
  const page = await open(await writeReport([WAV]));
  expect(await marked(page)).toEqual(DETECTED);
  await flip(page, "bought");
  for (const key of ["ArrowRight", "ArrowRight", "f"]) await page.keyboard.press(key);
  expect(await marked(page)).toEqual(CORRECTED);
  expect(await focused(page)).toMatch(/^yellow: not prominent, corrected/);
  expect(await page.locator(".summary").textContent()).toContain("2 corrected");
  await page.keyboard.press("Control+z");
  await page.getByRole("button", { name: "Undo" }).click();
  expect([await marked(page), await focused(page)]).toEqual([DETECTED, expect.stringMatching(/^bought: not/)]);
  expect(await page.getByRole("button", { name: "Save corrections" }).isDisabled()).toBe(true);
  for (const key of ["Control+Shift+z", "Control+y"]) await page.keyboard.press(key);
  expect(await marked(page)).toEqual(CORRECTED);
});

test("with three levels, a flip goes round them", async () => {
  const page = await open(await writeReport([WAV, "--levels", "3"]));
  for (const verdict of ["weakly prominent", "prominent", "not prominent"]) {
    await flip(page, "the");
    expect(await focused(page)).toMatch(`the: ${verdict}`);
  }
});

test("the work and its undo survive a reload, and only unsaved changes make leaving ask", async () => {
  const { page, path } = await correctedPage([WAV]);
  expect([await reload(page), await marked(page)]).toEqual([true, CORRECTED]);
  await downloadOf(page);
  expect([await reload(page), await marked(page)]).toEqual([false, CORRECTED]);
  await page.getByRole("button", { name: "Undo" }).click();
  expect([await reload(page), await marked(page)]).toEqual([true, ["bought", ...DETECTED]]);
  copyFileSync(await writeReport([WAV, "--threshold", "0.999"]), path);
  await reload(page);
  expect(await marked(page)).not.toContain("bought");
});

test("a TextGrid that the page shows whole is saved corrected, in its own encoding and layout", async () => {
  const folder = exampleWith([["words", intervals]]);
  const inUtf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  writeFileSync(join(folder, "talk.TextGrid"), inUtf16(readFileSync(join(folder, "talk.TextGrid"), "utf8")));
  const { page } = await correctedPage([folder]);
  const { name, bytes } = await downloadOf(page, () => page.keyboard.press("Control+s"));
  expect(wordsMarkedIn(await readGrid(bytes))).toEqual(CORRECTED);
  await run3pro(["detect", folder]);
  const withoutMarks = (file) => file.toString("utf16le").replaceAll('"P"', '""');
  expect(withoutMarks(bytes)).toBe(withoutMarks(readFileSync(join(folder, name))));
});

test("a tier that the page does not show stays out of it, and one command applies the corrections", async () => {
  const notes = [[0, intervals.at(-1)[1], "Diagnosis: confidential"]];
  const cwd = exampleWith([
    ["words", intervals],
    ["notes", notes],
  ]);
  const { page, path } = await correctedPage([cwd]);
  expect(readFileSync(path, "utf8")).not.toMatch(/confidential|"base64":/);
  const applySaved = async () => {
    const { name, bytes } = await downloadOf(page);
    writeFileSync(join(cwd, name), bytes);
    const command = (await page.locator("code").textContent()).replace("FOLDER", ".");
    expect((await run3pro(command.split(" ").slice(1), { cwd })).exitCode).toBe(0);
    return readGrid(readFileSync(join(cwd, "talk.prominence.TextGrid")));
  };
  const result = await applySaved();
  expect([wordsMarkedIn(result), result.tiers.map(({ name }) => name)]).toEqual([
    CORRECTED,
    ["words", "notes", "prominence"],
  ]);
  await page.getByRole("button", { name: "Undo" }).click();
  expect(wordsMarkedIn(await applySaved())).toEqual(["bought", ...DETECTED]);
});

test("an EAF is corrected in the page when the user opens it there, and only its labels change", async () => {
  const folder = scratchFolder();
  copyFileSync(WAV, join(folder, "talk.wav"));
  const spans = words.map(({ start, end, label }) => [Math.round(1000 * start), Math.round(1000 * end), label]);
  const header = '<MEDIA_DESCRIPTOR MEDIA_URL="file:///home/jane/talk.wav" MIME_TYPE="audio/x-wav"/>';
  writeFileSync(join(folder, "talk.eaf"), eafText([{ name: "words", spans }], { header }));
  await run3pro(["detect", folder, "--in-place"]);
  const { page, path } = await correctedPage([folder]);
  expect(readFileSync(path, "utf8")).not.toMatch(/jane|"base64":/);
  expect((await downloadOf(page)).name).toBe("talk.corrections.json");
  const { name, bytes } = await downloadOf(page, () =>
    page.locator("[type=file]").setInputFiles(join(folder, "talk.eaf")),
  );
  expect([name, wordsMarkedIn(await readEaf(bytes))]).toEqual(["talk.eaf", CORRECTED]);
  const withoutMarks = (file) =>
    String(file)
      .replace(/ CVE_REF="[^"]*"|(?<=>)P(?=<)/g, "")
      .replaceAll("></ANNOTATION_VALUE>", "/>");
  expect(withoutMarks(bytes)).toBe(withoutMarks(readFileSync(join(folder, "talk.eaf"))));
});

test("a syllable of a recording alone is corrected too", async () => {
  const wav = join(scratchFolder(), "talk.wav");
  copyFileSync(WAV, wav);
  const rows = await detectedRows([wav]);
  const page = await open(await writeReport([wav]));
  await page.locator(".flip").first().click();
  const { tiers } = await readGrid((await downloadOf(page)).bytes);
  const starts = rows
    .filter(({ prominent }, i) => (i === 0 ? !prominent : prominent))
    .map(({ start }) => expect.closeTo(start));
  expect(tiers[0].annotations.filter(({ label }) => label).map(({ start }) => start)).toEqual(starts);
});

test("the page shows a corrected tier, and counts an utterance that has lost all its marks", async () => {
  const folder = exampleWith([
    ["words", intervals],
    ["prominence", marking(DETECTED.slice(0, -1))],
  ]);
  const corrected = await open(await writeReport([folder]));
  expect(await marked(corrected)).toEqual(DETECTED.slice(0, -1));
  expect(await corrected.locator(".summary").textContent()).toContain("1 corrected");
  expect(await marked(await open(await writeReport([folder, "--detected"])))).toEqual(DETECTED);
  const compared = await open(await writeReport([folder, "--reference", "prominence"]));
  expect(await compared.locator(".summary").textContent()).toContain("1 of 20 differ");
});

test("words that were aligned from a transcript are shown, heard and corrected", async () => {
  const cwd = scratchFolder();
  copyFileSync(WAV, join(cwd, "talk.wav"));
  writeFileSync(join(cwd, "talk.txt"), words.map(({ label }) => label).join(" "));
  const rows = await detectedRows([cwd]);
  const page = await open(await writeReport([cwd]));
  await unit(page, "sister").click();
  await expectHeard(
    page,
    WAV,
    rows.find(({ label }) => label === "sister"),
  );
  await flip(page, "bought");
  const { name, bytes } = await downloadOf(page);
  writeFileSync(join(cwd, name), bytes);
  const again = await open(await writeReport([cwd]));
  expect(await marked(again)).toEqual([
    "bought",
    ...rows.filter(({ prominent }) => prominent).map(({ label }) => label),
  ]);
  expect(await again.locator(".summary").textContent()).toContain("1 corrected");
});

test("the methods paragraph is the command's, until a flip outdates it", async () => {
  const folder = exampleWith([
    ["words", intervals],
    ["prominence", marking(CORRECTED)],
  ]);
  const page = await open(await writeReport([folder]));
  const { stdout } = await run3pro(["methods", folder]);
  expect(stdout).toContain("2 (10.0%)");
  expect((await page.locator(".methods p").textContent()).trim()).toBe(stdout);
  await flip(page, "rode");
  expect(await page.locator(".methods p").textContent()).toContain("run 3pro methods");
});
