import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect } from "vitest";
import { readAnnotation } from "../../src/annotation/document.js";
import { FIXTURES, testWith } from "../support/environment.js";
import {
  commandLineTier,
  createUser,
  detect,
  detectInFolder,
  markedWords,
  OPEN_EXAMPLE,
  PLUGIN,
  runScript,
  TEXTGRID,
  trustFlags,
  WAV,
} from "./support.js";

const test = testWith("praat");
const SELECT = "selectObject: sound, grid";
const COUNT_OBJECTS = 'select all\nappendInfoLine: "objects: ", numberOfSelected ()';

describe("Detect prominence", () => {
  test("adds the command line's tier to the selected TextGrid, and cites the settings", async () => {
    const user = createUser();
    const grid = await user.gridAfter(`${OPEN_EXAMPLE}\n${SELECT}\n${detect()}\n${COUNT_OBJECTS}\nselectObject: grid`);
    const original = await readAnnotation(readFileSync(TEXTGRID), "textgrid");
    expect(grid.tiers).toEqual([...original.tiers, await commandLineTier(user)]);
    expect(markedWords(grid)).toEqual(expect.arrayContaining(["yellow", "sister", "never"]));
    expect(grid.info).toMatch(/3PRO \d.*method plus; model built-in; threshold 0.5/);
    expect(grid.info).toContain("objects: 2");
  });

  for (const [fields, options] of [
    [{ method: "3PRO", threshold: 0.2 }, ["--method", "3pro"]],
    [{ mark: "focus" }, ["--focus"]],
    [{ other: "--boundaries" }, ["--boundaries"]],
    [{ other: "--accent-tier" }, ["--accent-tier"]],
    [{ mark: "strong and weak", threshold: 0.05 }, ["--levels", "3", "--threshold", "0.05"]],
    [
      { tier: "2", scoreTier: "yes", other: "--pitch-floor 120 --min-pause=1" },
      ["--tier", "syllables", "--score-tier", "--pitch-floor", "120", "--min-pause", "1"],
    ],
  ]) {
    test(`agrees with ${options.join(" ")}`, async () => {
      const user = createUser();
      const grid = await user.gridAfter(`${OPEN_EXAMPLE}\n${SELECT}\n${detect(fields)}`);
      expect(grid.tiers.at(-1)).toEqual(await commandLineTier(user, ...options));
    });
  }

  test("uses a trained model", async () => {
    const user = createUser();
    const model = user.path("my model.json");
    await user.command("train", join(FIXTURES, "corpus"), "--output", model);
    const grid = await user.gridAfter(
      `${OPEN_EXAMPLE}\n${SELECT}\n${detect({ method: "trained model", model: "~/my model.json" })}`,
    );
    expect(grid.tiers.at(-1)).toEqual(await commandLineTier(user, "--model", model));
    expect(grid.info).toContain("model my model.json");
  });

  test("gives a name in use a suffix", async () => {
    const twice = `${SELECT}\n${detect({ scoreTier: "yes" })}\n`.repeat(2);
    const { tiers } = await createUser().gridAfter(`${OPEN_EXAMPLE}\n${twice}`);
    expect(tiers.slice(5).map(({ name }) => name)).toEqual([
      "prominence",
      "prominence-score",
      "prominence-2",
      "prominence-2-score",
    ]);
  });

  test("keeps a tier name as text", async () => {
    const name = `l'été 'p' "x" “y” $(z) %s \\ 語`;
    const grid = await createUser().gridAfter(
      `${OPEN_EXAMPLE}\n${SELECT}\n${detect({ newTier: name }).replace("'p'", `'" + "pi" + "'`)}`,
    );
    expect(grid.tiers.at(-1).name).toBe(name.replace("'p'", "'pi'"));
  });

  test("makes a TextGrid of syllables for a Sound alone, on the Sound's own clock", async () => {
    const grid = await createUser().gridAfter(`
      Read from file: "${WAV}"
      Shift times by: 100
      ${detect()}
      assert selected$ () = "TextGrid example"`);
    const { tiers } = await readAnnotation(readFileSync(TEXTGRID), "textgrid");
    const words = {
      annotations: tiers[0].annotations.map((word) => ({ ...word, start: word.start + 100, end: word.end + 100 })),
    };
    expect([grid.start, grid.tiers.length]).toEqual([100, 1]);
    expect(markedWords(grid, grid.tiers[0], words)).toEqual(expect.arrayContaining(["yellow", "sister", "never"]));
  });

  for (const [name, change] of Object.entries({
    "starts late": "Shift times by: 12.5\nselectObject: grid\nShift times by: 12.5",
    "starts before zero": "Shift times by: -2\nselectObject: grid\nShift times by: -2",
    "goes far beyond 1": "Multiply: 3000",
    "has a fractional sampling frequency": "sound = Resample: 22254.5454, 50",
    "is stereo with one dead channel": 'sound = Convert to stereo\nFormula: "if row = 1 then 0 else self fi"',
    "is a LongSound": 'Save as FLAC file: "é x.flac"\nsound = Open long sound file: "é x.flac"',
    "is a LongSound in a format that only Praat reads":
      'Save as NeXT/Sun file: "x.au"\nsound = Open long sound file: "x.au"',
    "is saved under other text preferences": 'Text writing preferences: "try ISO Latin-1, then UTF-16"',
  })) {
    test(`marks the same words in a Sound that ${name}`, async () => {
      const user = createUser();
      const grid = await user.gridAfter(`${OPEN_EXAMPLE}
        selectObject: sound
        ${change}
        select all
        before = numberOfSelected ()
        ${SELECT}
        ${detect()}
        select all
        assert numberOfSelected () = before
        selectObject: grid`);
      const labelsOf = (tier) => tier.annotations.map(({ label }) => label);
      expect(labelsOf(grid.tiers.at(-1))).toEqual(labelsOf(await commandLineTier(user)));
    });
  }

  test("gives each speaker a tier", async () => {
    const grid = await createUser().gridAfter(`${OPEN_EXAMPLE}
      a = Extract one tier: 1
      Set tier name: 1, "A - words"
      b = Copy: "b"
      Set tier name: 1, "B - words"
      plusObject: a
      grid = Merge
      ${SELECT}
      ${detect()}`);
    expect(grid.tiers.map(({ name }) => name).slice(2)).toEqual(["A - prominence", "B - prominence"]);
  });
});

describe("the user's own pitch", () => {
  test("3PRO's Pitch comes into Praat, and given back it changes no label", async () => {
    const user = createUser();
    const grid = await user.gridAfter(`${OPEN_EXAMPLE}
      selectObject: sound
      theirs = To Pitch: 0.01, 60, 600
      selectObject: sound
      ${runScript(join(PLUGIN, "pitch.praat"), 60, 600)}
      ours = selected ("Pitch")
      ourMedian = Get quantile: 0, 0, 0.5, "Hertz"
      selectObject: theirs
      assert abs (ourMedian - do ("Get quantile...", 0, 0, 0.5, "Hertz")) < 3
      ${SELECT}, ours
      ${detect()}`);
    expect(grid.tiers.at(-1)).toEqual(await commandLineTier(user));
  });

  test("a PitchTier that moves the accent moves the focus", async () => {
    const { tiers } = await readAnnotation(readFileSync(TEXTGRID), "textgrid");
    const { start, end } = tiers[0].annotations.find(({ label }) => label === "bicycle");
    const grid = await createUser().gridAfter(`${OPEN_EXAMPLE}
      pitch = Create PitchTier: "mine", 0, 7
      Add point: ${start}, 100
      Add point: ${start + 0.15}, 190
      Add point: ${end}, 100
      ${SELECT}, pitch
      ${detect({ mark: "focus" })}`);
    expect(markedWords(grid)[0]).toBe("bicycle");
  });
});

describe("text without word times", () => {
  const namesOf = ({ tiers }) => tiers.map(({ name }) => name);
  const SENTENCES = `${OPEN_EXAMPLE}\ngrid = Extract one tier: 4\n${SELECT}`;
  const STRESSED = expect.arrayContaining(["yellow", "sister", "never"]);

  async function userWithTranscript() {
    const user = createUser();
    const { tiers } = await readAnnotation(readFileSync(TEXTGRID), "textgrid");
    writeFileSync(user.path("my text.txt"), tiers[3].annotations.map(({ label }) => label).join("\n"));
    return user;
  }

  test("is aligned from a tier of sentences", async () => {
    const grid = await createUser().gridAfter(`${SENTENCES}\n${detect()}`);
    expect(namesOf(grid)).toEqual(["sentences", "words", "prominence"]);
    expect(markedWords(grid, grid.tiers[2], grid.tiers[1])).toEqual(STRESSED);
  });

  test("is left aside with --decoding window", async () => {
    const grid = await createUser().gridAfter(`${SENTENCES}\n${detect({ other: "--decoding window" })}`);
    expect(namesOf(grid)).toEqual(["sentences", "prominence"]);
  });

  test("is aligned from a transcript file, on the Sound's own clock", async () => {
    const grid = await (await userWithTranscript()).gridAfter(
      `Read from file: "${WAV}"\nShift times by: 100\n${detect({ transcript: "~/my text.txt" })}`,
    );
    expect([grid.start, ...namesOf(grid)]).toEqual([100, "words", "prominence"]);
    expect(markedWords(grid)).toEqual(STRESSED);
  });

  test("from a transcript file goes beside the TextGrid's own tiers", async () => {
    const grid = await (await userWithTranscript()).gridAfter(
      `${OPEN_EXAMPLE}\n${SELECT}\n${detect({ transcript: "~/my text.txt" })}`,
    );
    expect(namesOf(grid).slice(5)).toEqual(["words-2", "prominence"]);
    expect(markedWords(grid)).toEqual(STRESSED);
  });
});

describe("a failure", () => {
  for (const [name, setup, fields, message] of [
    ["an unknown tier", "", { tier: "wörter" }, /no tier "wörter".*1 "words"/],
    ["a threshold out of range", "", { threshold: 7 }, /threshold takes a number from 0 to 1/],
    ["an unknown option", "", { other: "--pitch-flor 80" }, /"--pitch-flor" is not an option.*--pitch-floor/],
    ["a model that is not named", "", { method: "trained model" }, /Model file/],
    ["a relative path", "", { model: "model.json" }, /full path of the model "model.json"/],
    ["a language in the transcript's field", "", { transcript: "German" }, /full path of the transcript file "German"/],
    ["a missing transcript", "", { transcript: "~/gone.txt" }, /Cannot read .*gone.txt/],
    ["another recording's TextGrid", "Scale times by: 20\nselectObject: sound\nMultiply: 9", {}, /3PRO: .*recording/],
    ["a selection without a Sound", "sound = grid", {}, /Select one Sound/],
  ]) {
    test(`over ${name} is a readable message, and leaves nothing behind`, async () => {
      const user = createUser();
      const script = `${OPEN_EXAMPLE}\n${setup}\n${SELECT}\nnocheck ${detect(fields)}\n${COUNT_OBJECTS}\n${SELECT}\n${detect(fields)}`;
      const { exitCode, stdout, stderr } = await user.attempt(script);
      expect(exitCode).not.toBe(0);
      expect(stderr).toMatch(message);
      expect(stdout).toContain("objects: 2");
    });
  }

  test("to find Node names the way out", async () => {
    const { stderr } = await createUser().attempt(`${OPEN_EXAMPLE}\n${SELECT}\n${detect()}`, { PATH: "/nowhere" });
    expect(stderr).toMatch(/3PRO: node did not answer. Install Node.js/);
  });

  test("to use the temporary folder, as with accents on Windows, leads to Praat's own folder", async () => {
    const user = createUser();
    const grid = await user.gridAfter(`${OPEN_EXAMPLE}\n${SELECT}\n${detect()}`, { TMPDIR: "/no/Jos\ufffd" });
    expect(markedWords(grid)).toContain("yellow");
    expect(readdirSync(user.path(), { recursive: true }).filter((name) => /3pro-\d/.test(name))).toEqual([]);
  });

  test("to be trusted under --run is Praat 7's own message, and no crash", async () => {
    const user = createUser();
    const script = user.writeScript(`${OPEN_EXAMPLE}\n${SELECT}\n${detect()}`);
    const { signal, stdout, stderr } = await execa("praat", ["--run", script], { env: user.env, reject: false });
    expect(signal).toBeUndefined();
    expect(stdout + stderr).toMatch((await trustFlags()).length > 0 ? /not allowed without --FULL-TRUST/ : /marks \d/);
  });

  test("is not what silence gives", async () => {
    const grid = await createUser().gridAfter(`Create Sound from formula: "s", 1, 0, 1, 44100, "0"\n${detect()}`);
    expect(grid.tiers[0].annotations).toEqual([{ start: 0, end: 1, label: "" }]);
  });
});

describe("the folder command", () => {
  for (const ending of ["", "/"]) {
    test(`goes past a bad file in a folder typed ${ending ? "with" : "without"} a final slash`, async () => {
      const user = createUser();
      cpSync(join(FIXTURES, "corpus"), user.path("my corpus"), { recursive: true });
      writeFileSync(user.path("my corpus/bad.wav"), "not audio");
      const info = await user.run(detectInFolder(user.path("my corpus") + ending, { other: "--table all words.csv" }));
      expect(info).toMatch(/Failed: .*bad.wav/);
      expect(info).toContain("9 done");
      expect((await user.readGrid("my corpus/ben_2.prominence.TextGrid")).tiers.at(-1).name).toBe("prominence");
      expect(existsSync(user.path("my corpus/all words.csv"))).toBe(true);
    });
  }

  test("fails when it has done nothing", async () => {
    const user = createUser();
    mkdirSync(user.path("empty"));
    expect((await user.attempt(detectInFolder(user.path("empty")))).stderr).toMatch(/Error: 3PRO: .*empty/);
    copyFileSync(TEXTGRID, user.path("empty/alone.TextGrid"));
    expect((await user.attempt(detectInFolder(user.path("empty")))).stderr).toMatch(
      /Error: 3PRO: Nothing could be done/,
    );
  });
});
