/** What needs Praat's windows: the real buttons and dialogs. */
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { FIXTURES, scratchFolder } from "../support/environment.js";
import { ON_SCREEN, startPraat, screenTest as test } from "./screen.js";
import { command, commandLineTier, markedWords, OPEN_EXAMPLE, SAVE_GRID, trustFlags, WAV } from "./support.js";

const OBJECTS = "^Praat Objects$";
const TRUST = "Trust window";
const SAVE_INFO = 'writeFile: "info", info$ ()\nwriteFile: "saved", ""';

describe("on screen", ON_SCREEN, () => {
  test("clicks add the tier and make a Table, and Praat 7 asks for trust once", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}\nplusObject: sound\nwriteFile: "ready", ""`);
    await praat.waitFor("ready");
    await praat.click(OBJECTS, "Detect");
    if ((await trustFlags()).length > 0) await praat.click(TRUST, "CONTROL");
    await praat.click("Detect prominence", "OK");
    await praat.front("Praat Info");
    await praat.click(OBJECTS, "Table");
    await praat.click("To Table", "OK");
    await expect.poll(() => praat.read(OBJECTS), { timeout: 60_000 }).toMatch(/Table help/);
    praat.send(`grid = 2\n${SAVE_GRID}`);
    await praat.waitFor("saved");
    expect((await praat.readGrid("result.TextGrid")).tiers.at(-1)).toEqual(await commandLineTier(praat));
    expect(praat.leftovers()).toEqual([]);
  });

  test("the dialog makes a TextGrid for a Sound alone, with the tiers that are ticked", async () => {
    const praat = await startPraat(`Read from file: "${WAV}"
      ${command("detect-dialog")}
      grid = selected ("TextGrid")
      ${SAVE_GRID}`);
    await praat.click("Detect prominence", "Accent");
    await praat.click("Detect prominence", "OK");
    await praat.waitFor("saved");
    expect((await praat.readGrid("result.TextGrid")).tiers.map(({ name }) => name)).toEqual(["prominence", "accents"]);
  });

  test("the dialog takes a transcript file", async () => {
    const transcript = join(scratchFolder(), "text.txt");
    writeFileSync(
      transcript,
      "We bought a yellow bicycle on Monday. My sister rode it to the river. Now she never wants to walk.",
    );
    const praat = await startPraat(`Read from file: "${WAV}"
      ${command("detect-dialog")}
      grid = selected ("TextGrid")
      ${SAVE_GRID}`);
    await praat.click("Detect prominence", "transcript");
    await praat.click("Detect prominence", "OK");
    await praat.choose("Choose the transcript", transcript);
    await praat.waitFor("saved");
    expect(markedWords(await praat.readGrid("result.TextGrid"))).toContain("yellow");
  });

  test("Cancel ends the command quietly", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}\nplusObject: sound\n${command("detect-dialog")}\n${SAVE_GRID}`);
    await praat.click("Detect prominence", "Cancel");
    await praat.waitFor("saved");
    expect((await praat.readGrid("result.TextGrid")).tiers).toHaveLength(5);
  });

  test("the folder dialog marks the chosen folder", async () => {
    const folder = scratchFolder();
    cpSync(WAV, join(folder, "talk.wav"));
    const praat = await startPraat(`${command("folder-dialog")}\nwriteFile: "saved", ""`);
    await praat.choose("Choose the folder", folder);
    await praat.click("in a folder", "OK");
    await praat.waitFor("saved");
    expect(existsSync(join(folder, "talk.prominence.TextGrid"))).toBe(true);
  });

  test("Evaluate gives the command line's figures for the selected objects", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}\nplusObject: sound\n${command("evaluate-dialog")}\n${SAVE_INFO}`);
    await praat.click("Evaluate prominence", "OK");
    await praat.waitFor("saved");
    const { stdout } = await praat.command("evaluate", join(FIXTURES, "example.TextGrid"), "--reference", "emphasis");
    expect(praat.readText("info")).toContain(stdout.match(/^plus .*/m)[0]);
    expect(praat.leftovers()).toEqual([]);
  });

  test("Adapt to my labels writes the command line's model, which the next detection uses", async () => {
    const folder = scratchFolder();
    const [corpus, model, expected] = ["corpus", "mine.json", "expected.json"].map((name) => join(folder, name));
    cpSync(join(FIXTURES, "corpus"), corpus, { recursive: true });
    const praat = await startPraat(`${command("adapt-folder-dialog")}
      ${OPEN_EXAMPLE}
      plusObject: sound
      ${command("detect-dialog")}
      ${SAVE_INFO}`);
    await praat.choose("Choose the folder", corpus);
    await praat.press("Adapt to my labels", "ctrl+a", ..."emphasis", "Return");
    await praat.choose("Save the adapted model", model);
    await praat.click("Detect prominence", "OK");
    await praat.waitFor("saved");
    await praat.command("train", corpus, "--reference", "emphasis", "--output", expected);
    expect(readFileSync(model, "utf8")).toBe(readFileSync(expected, "utf8"));
    expect(praat.readText("info")).toContain("model mine.json");
  });
});
