/** The commands of the TextGrid editor. */
import { readFileSync, statSync } from "node:fs";
import { describe, expect } from "vitest";
import { ON_SCREEN, startPraat, screenTest as test } from "./screen.js";
import { command, commandLineTier, detect, markedWords, OPEN_EXAMPLE, SAVE_GRID, WAV } from "./support.js";

const inEditor = (name) => `editor: grid\n${command(`editor-${name}`)}\nnocheck endeditor`;
const DETECT_AND_EDIT = `${OPEN_EXAMPLE}\nplusObject: sound\n${detect()}\nplusObject: sound\nView & Edit`;

/** The command line's tier, and its rows from the most doubtful on. */
async function doubtsOf(praat, ...options) {
  const tier = await commandLineTier(praat, "--table", praat.path("words.json"), ...options);
  const rows = JSON.parse(readFileSync(praat.path("words.json"), "utf8"));
  return { tier, doubts: rows.toSorted((a, b) => Math.abs(a.score - 0.5) - Math.abs(b.score - 0.5)) };
}

const relabelled = ({ annotations }, { start }, label) =>
  annotations.map((mark) => (Math.abs(mark.start - start) < 1e-4 ? { ...mark, label } : mark));

describe("the editor", ON_SCREEN, () => {
  test("detects in a sound that is no longer an object, and keeps its selection", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}
      plusObject: sound
      View & Edit
      removeObject: sound
      editor: grid
        Select: 1, 2
      endeditor
      ${inEditor("detect")}
      editor: grid
        writeFile: "selection", do ("Get start of selection"), " ", do ("Get end of selection")
      endeditor
      select all
      assert numberOfSelected () = 1
      ${SAVE_GRID}`);
    await praat.click("Detect prominence", "OK");
    await praat.waitFor("saved");
    expect((await praat.readGrid("result.TextGrid")).tiers.at(-1)).toEqual(await commandLineTier(praat));
    expect(praat.readText("selection")).toBe("1 2");
  });

  test("plays the doubtful words in order with their scores, flips one and draws, with a LongSound", async () => {
    const visit = `${inEditor("next")}
      editor: grid
        editor$ = Editor info
      endeditor
      appendFileLine: "visits", extractNumber (editor$, "Selected tier:"), " ", fixed$ (extractNumber (editor$, "Selection start:"), 4)`;
    const praat = await startPraat(`${OPEN_EXAMPLE}
      long = Open long sound file: "${WAV}"
      plusObject: grid
      ${detect()}
      plusObject: long
      View & Edit
      ${visit}
      ${visit}
      writeFile: "info", info$ ()
      ${inEditor("flip")}
      editor: grid
        Select: 0, 7
      endeditor
      ${inEditor("draw")}
      Save as praat picture file: "figure.prapic"
      select all
      assert numberOfSelected () = 4 and numberOfSelected ("Table") = 1
      ${SAVE_GRID}`);
    await praat.waitFor("saved");

    const { tier, doubts } = await doubtsOf(praat);
    const [first, second] = doubts;
    expect(praat.readText("visits")).toBe(`6 ${first.start.toFixed(4)}\n6 ${second.start.toFixed(4)}\n`);
    expect(praat.readText("info")).toContain(
      `2 of ${doubts.length}: "${second.label}", score ${second.score.toFixed(3)}`,
    );
    expect(statSync(praat.path("played.raw")).size).toBeGreaterThan(2 * 16000 * 2);

    const grid = await praat.readGrid("result.TextGrid");
    expect(grid.tiers.at(-1).annotations).toEqual(relabelled(tier, second, second.prominent ? "" : "P"));
    for (const word of markedWords(grid)) expect(praat.readText("figure.prapic")).toContain(`##${word}#`);
    expect(praat.leftovers()).toEqual([]);
  });

  test("goes on without a sound device, and its own Undo takes a flip back", async () => {
    const script = `${DETECT_AND_EDIT}
      ${inEditor("next")}
      ${inEditor("flip")}
      selectObject: grid
      Save as text file: "flipped.TextGrid"
      writeFile: "info", info$ ()
      writeFile: "ready", ""`;
    const praat = await startPraat(script, { loudspeaker: false });
    await praat.waitFor("ready");
    await praat.press("TextGrid example", "ctrl+z");
    praat.send(`grid = 2\n${SAVE_GRID}`);
    await praat.waitFor("saved");
    const tier = await commandLineTier(praat);
    expect((await praat.readGrid("flipped.TextGrid")).tiers.at(-1)).not.toEqual(tier);
    expect((await praat.readGrid("result.TextGrid")).tiers.at(-1)).toEqual(tier);
    expect(praat.readText("info")).toContain("no sound server");
  });

  test("lets the doubtful words be reviewed from the keyboard", async () => {
    const praat = await startPraat(`${DETECT_AND_EDIT}\n${inEditor("review")}\n${SAVE_GRID}`);
    const shows = (text) => expect.poll(() => praat.read("Review"), { timeout: 60_000 }).toMatch(text);
    await praat.press("Review", "Return");
    await shows(/2 ?of/);
    await praat.press("Review", "p", "Return");
    await shows(/3 ?of/);
    await praat.click("Review", "Stop");
    await praat.waitFor("saved");
    const { tier, doubts } = await doubtsOf(praat);
    expect((await praat.readGrid("result.TextGrid")).tiers.at(-1).annotations).toEqual(
      relabelled(tier, doubts[1], "p"),
    );
  });

  test("gets keys for Review and Flip, and keeps its other log settings", async () => {
    const praat = await startPraat(`${DETECT_AND_EDIT}
      editor: grid
        Log settings: "log file only", "/a.txt", "mine", "Info window only", "/b.txt", "two" + newline$ + "lines", "/c", "/d"
        Select: 0.5, 0.5
      endeditor
      ${inEditor("keys")}
      editor: grid
        editor$ = Editor info
      endeditor
      # In Praat 7, a first command passes the test's trust on to the plugin.
      ${inEditor("flip")}
      editor: grid
        Select: 1.5, 1.5
      endeditor
      writeFile: "settings", editor$`);
    await praat.click("Set review keys", "OK");
    await praat.waitFor("settings");
    await praat.press("TextGrid example", "ctrl+F12", "alt+F12");
    await praat.click("Review", "Stop");
    praat.send(`grid = 2\n${SAVE_GRID}`);
    await praat.waitFor("saved");
    expect(markedWords(await praat.readGrid("result.TextGrid"))).toContain("bicycle");
    expect(praat.complaints()).not.toContain("PRAAT ERROR");
    expect(praat.readText("settings")).toMatch(
      /file only\n.*a.txt\n.*: mine\n.*window only\n.*b.txt\n.*: two\nlines\nLog 3/,
    );
  });

  test("scores the doubtful words with the Pitch that the detection used", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}
      pitch = Create PitchTier: "mine", 0, 7
      Add point: 1, 100
      Add point: 1.5, 190
      Add point: 2, 100
      Save as text file: "mine.PitchTier"
      plusObject: sound, grid
      ${detect()}
      removeObject: pitch
      selectObject: sound, grid
      View & Edit
      ${inEditor("next")}
      writeFile: "info", info$ ()
      ${SAVE_GRID}`);
    await praat.waitFor("saved");
    const [{ label, score }] = (await doubtsOf(praat, "--pitch", praat.path("mine.PitchTier"))).doubts;
    expect(praat.readText("info")).toContain(`"${label}", score ${score.toFixed(3)}`);
  });

  test("leaves the user's own marks alone when flipping before any detection", async () => {
    const praat = await startPraat(`${OPEN_EXAMPLE}
      View & Edit
      editor: grid
      nocheck ${command("editor-flip")}
      nocheck endeditor
      ${SAVE_GRID}`);
    await praat.waitFor("saved");
    const marked = markedWords(await praat.readGrid("result.TextGrid"));
    expect(marked).toEqual(["yellow", "Monday", "sister", "river", "never"]);
  });
});
