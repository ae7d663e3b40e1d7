/** Playwright drives only its own build of Firefox, so the system's is driven over WebDriver BiDi. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { expect, onTestFinished } from "vitest";
import { readGrid } from "../annotation/support.js";
import { findProgram, scratchFolder, testWith } from "../support/environment.js";
import {
  exampleWith,
  expectHeard,
  intervals,
  recordPlaying,
  WAV,
  word,
  words,
  wordsMarkedIn,
  writeReport,
} from "./support.js";

const PATIENTLY = { timeout: 30_000 };

testWith("firefox-esr")(
  "in Firefox, the page draws, plays, keeps a correction over a reload, and saves it",
  async () => {
    const url = pathToFileURL(await writeReport([exampleWith([["words", intervals]])])).href;
    const downloads = scratchFolder();
    const browser = await launch({
      browser: "firefox",
      executablePath: findProgram("firefox-esr"),
      defaultViewport: { width: 1280, height: 1100 },
      timeout: 90_000,
      extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const [errors, dialogs] = [[], []];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("dialog", (dialog) => dialogs.push(dialog.type()) && dialog.accept());
    const textsOf = (selector) => page.$$eval(selector, (all) => all.map((element) => element.textContent));

    await page.goto(url);
    await expect.poll(() => textsOf(".labels text"), PATIENTLY).toEqual(words.map(({ label }) => label));
    await page.evaluate(recordPlaying);
    await page.click('[aria-label^="sister: "] .box');
    await expectHeard(page, WAV, word("sister"));
    expect((await textsOf(".explanation li"))[0]).toMatch(/semitones above/);

    await page.keyboard.press("f");
    await page.click('[aria-label^="rode: "] .flip');
    const corrected = ["yellow", "Monday", "rode", "river", "never"];
    expect(await textsOf(".transcript strong")).toEqual(corrected);
    await page.reload();
    expect(await textsOf(".transcript strong")).toEqual(corrected);

    await page.click(".primary");
    const saved = join(downloads, "talk.prominence.TextGrid");
    await expect.poll(() => existsSync(saved) && readFileSync(saved).length > 0, PATIENTLY).toBe(true);
    expect(wordsMarkedIn(await readGrid(readFileSync(saved)))).toEqual(corrected);
    expect(errors).toEqual([]);
  },
);
