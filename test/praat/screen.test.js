/** What needs Praat's windows: the real buttons and dialogs, and the editor. */
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { describe, expect, onTestFinished } from "vitest";
import { scratchFolder, testWith } from "../support/environment.js";
import { commandLineTier, createUser, detect, markedWords, OPEN_EXAMPLE, PLUGIN, runScript, WAV } from "./support.js";

const test = testWith("praat", "Xvfb", "xdotool");
const PATIENCE = { timeout: 60_000, interval: 200 };
const editorCommand = (name) => runScript(join(PLUGIN, `editor-${name}.praat`));

function background(program, args, options) {
  const child = execa(program, args, { reject: false, ...options });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  return child;
}

/** Starts Praat with the plugin installed and a first script. What it plays goes into played.raw. */
async function startPraat(script, extraScripts = {}) {
  const user = createUser();
  await user.command("install", "praat");
  for (const [name, text] of Object.entries(extraScripts))
    writeFileSync(user.path(".praat-dir/plugin_3pro", name), text);
  const loudspeaker = `pcm.!default { type file; slave.pcm null; file "${user.path("played.raw")}"; format raw }`;
  writeFileSync(user.path(".asoundrc"), loudspeaker);
  const screen = background("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]);
  const [display] = await once(screen.stdout, "data");
  const env = { ...user.env, DISPLAY: `:${Number(display)}` };
  const seed = `Sound playing preferences: "synchronous (nothing)", 0, 0, "ALSA via PortAudio"\n${script}`;
  background("praat", ["--hide-picture", "--new-send", user.writeScript(seed)], { env });

  const xdotool = async (...args) =>
    (await execa("xdotool", args.map(String), { env, timeout: PATIENCE.timeout })).stdout;
  const windowNamed = async (name) => {
    const window = await xdotool("search", "--sync", "--onlyvisible", "--name", name);
    await sleep(1000);
    return window;
  };
  const click = (window, x, y) => xdotool("mousemove", "--window", window, x, y, "click", 1);
  // The buttons are counted from the right.
  const clickButton = async (name, number = 1) => {
    const window = await windowNamed(name);
    const [, width, height] = /Geometry: (\d+)x(\d+)/.exec(await xdotool("getwindowgeometry", window));
    await click(window, width - 90 - 150 * (number - 1), height - 32);
  };
  const waitFor = (name) => expect.poll(() => existsSync(user.path(name)), PATIENCE).toBe(true);
  // The Praat that runs under this home takes the script over.
  const send = (later) => background("praat", ["--send", user.writeScript(later)], { env });
  return { ...user, send, windowNamed, click, clickButton, waitFor };
}

const SAVE_GRID = 'selectObject: grid\nSave as text file: "result.TextGrid"\nwriteFile: "saved", ""';

describe("on screen", () => {
  test("a click on Detect prominence... and on OK adds the tier", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}\nplusObject: sound\nwriteFile: "ready", ""`);
    await praat.waitFor("ready");
    const objects = await praat.windowNamed("^Praat Objects$");
    await praat.click(objects, 397, 272);
    await praat.clickButton("Detect prominence");
    await praat.windowNamed("Praat Info");
    praat.send(`grid = 2\n${SAVE_GRID}`);
    await praat.waitFor("saved");
    expect((await praat.readGrid("result.TextGrid")).tiers.at(-1)).toEqual(await commandLineTier(praat));
    expect(praat.leftovers()).toEqual([]);
  });

  test("the dialog for a Sound alone makes a TextGrid", async () => {
    const praat = await startPraat(`Read from file: "${WAV}"
      ${runScript(join(PLUGIN, "detect-dialog.praat"))}
      grid = selected ("TextGrid")
      ${SAVE_GRID}`);
    await praat.clickButton("Detect prominence");
    await praat.waitFor("saved");
    expect((await praat.readGrid("result.TextGrid")).tiers.map(({ name }) => name)).toEqual(["prominence"]);
  });

  test("Cancel ends the command quietly", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}
      plusObject: sound
      ${runScript(join(PLUGIN, "detect-dialog.praat"))}
      ${SAVE_GRID}`);
    await praat.clickButton("Detect prominence", 2);
    await praat.waitFor("saved");
    expect((await praat.readGrid("result.TextGrid")).tiers).toHaveLength(5);
  });

  test("the editor detects in a sound that is no longer an object, and keeps its selection", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}
      plusObject: sound
      View & Edit
      removeObject: sound
      editor: grid
        Select: 1, 2
        ${editorCommand("detect")}
      editor: grid
        writeFile: "selection", do ("Get start of selection"), " ", do ("Get end of selection")
      endeditor
      select all
      assert numberOfSelected () = 1
      ${SAVE_GRID}`);
    await praat.clickButton("Detect prominence");
    await praat.waitFor("saved");
    expect((await praat.readGrid("result.TextGrid")).tiers.at(-1)).toEqual(await commandLineTier(praat));
    expect(readFileSync(praat.path("selection"), "utf8")).toBe("1 2");
  });

  for (const [choice, button, names] of [
    ["Without words", 1, ["sentences", "prominence"]],
    ["Align words", 2, ["sentences", "words", "prominence"]],
  ]) {
    test(`a tier of sentences gets a second dialog, with ${choice}`, async () => {
      const praat = await startPraat(`${OPEN_EXAMPLE}
      grid = Extract one tier: 4
      plusObject: sound
      ${runScript(join(PLUGIN, "detect-dialog.praat"))}
      select all
      assert numberOfSelected () = 3
      ${SAVE_GRID}`);
      await praat.clickButton("Detect prominence");
      await praat.clickButton("in sentences", button);
      await praat.waitFor("saved");
      const { tiers } = await praat.readGrid("result.TextGrid");
      expect(tiers.map(({ name }) => name)).toEqual(names);
    });
  }

  test("the folder dialog marks the chosen folder", async () => {
    const folder = scratchFolder();
    cpSync(WAV, join(folder, "talk.wav"));
    // The system's folder chooser takes no clicks without a window manager.
    const dialog = readFileSync(join(PLUGIN, "folder-dialog.praat"), "utf8").replace(
      /chooseDirectory.*/,
      `"${folder}"`,
    );
    const praat = await startPraat(`${runScript(".praat-dir/plugin_3pro/chosen.praat")}\nwriteFile: "saved", ""`, {
      "chosen.praat": dialog,
    });
    await praat.clickButton("in a folder");
    await praat.waitFor("saved");
    expect(existsSync(join(folder, "talk.prominence.TextGrid"))).toBe(true);
  });

  test("the editor plays the doubtful words in order, flips one and draws, with a LongSound", async () => {
    const visit = `editor: grid\n${editorCommand("next")}
      editor: grid
      info$ = Editor info
      appendFileLine: "visits", extractNumber (info$, "Selected tier:"), " ", fixed$ (extractNumber (info$, "Selection start:"), 4)`;
    const praat = await startPraat(`${OPEN_EXAMPLE}
      long = Open long sound file: "${WAV}"
      plusObject: grid
      ${detect()}
      plusObject: long
      View & Edit
      ${visit}
      ${visit}
      ${editorCommand("flip")}
      editor: grid
      Select: 0, 7
      ${editorCommand("draw")}
      endeditor
      Save as praat picture file: "figure.prapic"
      select all
      assert numberOfSelected () = 4 and numberOfSelected ("Table") = 1
      ${SAVE_GRID}`);
    await praat.waitFor("saved");

    const before = await commandLineTier(praat, "--table", praat.path("words.json"));
    const rows = JSON.parse(readFileSync(praat.path("words.json"), "utf8"));
    const [first, second] = rows.toSorted((a, b) => Math.abs(a.score - 0.5) - Math.abs(b.score - 0.5));
    expect(readFileSync(praat.path("visits"), "utf8")).toBe(
      `6 ${first.start.toFixed(4)}\n6 ${second.start.toFixed(4)}\n`,
    );
    expect(statSync(praat.path("played.raw")).size).toBeGreaterThan(2 * 16000 * 2);

    const grid = await praat.readGrid("result.TextGrid");
    const flipped = (mark) =>
      Math.abs(mark.start - second.start) < 1e-4 ? { ...mark, label: mark.label ? "" : "P" } : mark;
    expect(grid.tiers.at(-1).annotations).toEqual(before.annotations.map(flipped));
    const picture = readFileSync(praat.path("figure.prapic"), "utf8");
    for (const word of markedWords(grid)) expect(picture).toContain(`##${word}#`);
    expect(praat.leftovers()).toEqual([]);
  });

  test("flipping before any detection leaves the user's own marks alone", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}
      View & Edit
      editor: grid
      nocheck ${editorCommand("flip")}
      nocheck endeditor
      ${SAVE_GRID}`);
    await praat.waitFor("saved");
    expect(markedWords(await praat.readGrid("result.TextGrid"))).toEqual([
      "yellow",
      "Monday",
      "sister",
      "river",
      "never",
    ]);
  });
});
