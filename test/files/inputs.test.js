import { symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { findInputs } from "../../src/files/inputs.js";
import { forEachRecording } from "../../src/files/recordings.js";
import { openSource } from "../../src/files/source.js";
import { eaf, edit, folderWith, GRID, WAV } from "../batch/support.js";

/** The inputs among some files, each as "annotation + recording", or with its problem. */
async function found(files, paths, options = {}) {
  const folder = folderWith(
    Array.isArray(files)
      ? Object.fromEntries(files.map((name) => [name, name.endsWith(".eaf") ? eaf([]) : ""]))
      : files,
  );
  const inside = (name) => name && join(folder, name);
  const inputs = await findInputs(paths.map(inside), {
    purpose: options.purpose ?? "detect",
    ...Object.fromEntries(["audio", "audioDir", "outDir"].map((key) => [key, inside(options[key])])),
  });
  return inputs.map(({ path, format, audioPath, audioStart, problem }) => {
    const names = [format && path, audioPath].filter(Boolean).map((path) => relative(folder, path));
    return problem?.replaceAll(`${folder}/`, "") ?? names.join(" + ") + (audioStart ? ` at ${audioStart}` : "");
  });
}

describe("pairing by name", () => {
  test("a recording finds its annotation, and the reverse, once however they are named", async () => {
    for (const paths of [["a.wav"], ["a.TextGrid"], ["a.wav", "a.TextGrid", "."]]) {
      expect(await found(["a.wav", "a.TextGrid"], paths)).toEqual(["a.TextGrid + a.wav"]);
    }
  });

  test.each([
    "a-palign.TextGrid",
    "a.wav.TextGrid",
    "a_corrected.TextGrid",
    "a (1).TextGrid",
    "a.TextGrid.txt",
    "a.words.eaf",
  ])("%s belongs to a.wav", async (name) => {
    for (const path of ["a.wav", name, "."]) expect(await found(["a.wav", name], [path])).toEqual([`${name} + a.wav`]);
  });

  test("a TextGrid called a.txt and an EAF that links to it are a recording's own", async () => {
    expect(await found({ "a.wav": "", "a.txt": GRID }, ["a.wav"])).toEqual(["a.txt + a.wav"]);
    const linking = { "a.wav": "", "b.wav": "", "day 1.eaf": eaf([{ MEDIA_URL: "a.wav" }]) };
    expect(await found(linking, ["a.wav"])).toEqual(["day 1.eaf + a.wav"]);
    expect(await found(linking, ["b.wav"])).toEqual(["b.wav"]);
  });

  test.each([
    [["a.TextGrid", "a_old.TextGrid"], "a.TextGrid", "a_old.TextGrid"],
    [["a-token.TextGrid", "a-palign.TextGrid"], "a-palign.TextGrid", "a-token.TextGrid"],
    [["a_2.TextGrid"], "a.wav", "a_2.TextGrid"],
    [["interview.TextGrid"], "a.wav", "interview.TextGrid"],
  ])("beside %j, a.wav gives %s and a note on %s", async (names, used, unused) => {
    const folder = folderWith(Object.fromEntries(["a.wav", ...names].map((name) => [name, ""])));
    expect(await findInputs([join(folder, "a.wav")], { purpose: "detect" })).toMatchObject([
      { path: join(folder, used), notes: [expect.stringContaining(`Not used: ${unused}`)] },
    ]);
  });

  test("a pattern that no shell has expanded is expanded, unless a file has that very name", async () => {
    const files = ["x/a.WAV", "x/b (1).wav", "x/.c.wav", "y/d.wav", "y/e.mp3", "z/?.wav", "z/f.wav"];
    expect(await found(files, ["x/*.wav"])).toEqual(["x/a.WAV", "x/b (1).wav"]);
    expect(await found(files, ["*/?.mp3", "x/* (1).*"])).toEqual(["x/b (1).wav", "y/e.mp3"]);
    expect(await found(files, ["z/?.wav"])).toEqual(["z/?.wav"]);
    expect(await found(files, ["*.flac"])).toEqual([expect.stringContaining("no such file")]);
  });

  test("a name with a tool's suffix keeps a recording of that very name", async () => {
    const files = ["a.wav", "a-merge.wav", "a-merge.TextGrid"];
    expect(await found(files, ["."])).toEqual(["a-merge.TextGrid + a-merge.wav", "a.wav"]);
    expect(await found(files, ["a.wav"])).toEqual(["a.wav"]);
  });

  test("a corrected result comes before an aligner's file for reading, but not for detecting", async () => {
    const files = ["a.wav", "a.prominence.TextGrid", "a-palign.TextGrid"];
    expect(await found(files, ["a.wav"], { purpose: "read" })).toEqual(["a.prominence.TextGrid + a.wav"]);
    expect(await found(files, ["a.wav"])).toEqual(["a-palign.TextGrid + a.wav"]);
  });

  test("the result of a result still belongs to its recording", async () => {
    const files = ["a.wav", "a.prominence.TextGrid", "a.prominence.prominence.TextGrid"];
    expect(await found(files, ["."], { purpose: "read" })).toEqual(["a.prominence.TextGrid + a.wav"]);
  });

  test("a folder is searched to any depth, whatever the case and the composition of accents", async () => {
    const files = ["x/y/A.WAV", "x/y/a.textgrid", "caf\u00e9.TextGrid", "cafe\u0301.flac", "b.1.mp3", "notes.txt"];
    expect(await found(files, ["."])).toEqual([
      "b.1.mp3",
      "caf\u00e9.TextGrid + cafe\u0301.flac",
      "x/y/a.textgrid + x/y/A.WAV",
    ]);
  });

  test("names that differ only in case stay apart when each has its own files", async () => {
    const files = ["a.wav", "a.TextGrid", "A.wav", "A.TextGrid", "b.wav", "b.TextGrid", "B.wav"];
    const pairs = ["A.TextGrid + A.wav", "B.wav", "a.TextGrid + a.wav", "b.TextGrid + b.wav"];
    expect(await found(files, ["."], { purpose: "read" })).toEqual(pairs);
    expect(await found(files, ["B.wav"])).toEqual(["B.wav"]);
  });

  test("a TextGrid and an EAF of one name both get a result, but count once for reading", async () => {
    const files = ["a.wav", "a.TextGrid", "a.eaf"];
    expect(await found(files, ["a.wav"])).toEqual(["a.TextGrid + a.wav", "a.eaf + a.wav"]);
    expect(await found(files, ["."], { purpose: "read" })).toEqual(["a.TextGrid + a.wav"]);
  });

  test("of several formats the best is used, unless another is named", async () => {
    const files = ["a.mp3", "a.wav", "a.TextGrid", "b.mp4", "b.flac"];
    expect(await found(files, ["."])).toEqual(["a.TextGrid + a.wav", "b.flac"]);
    expect(await found(files, ["a.mp3"])).toEqual(["a.TextGrid + a.mp3"]);
  });

  test("the two halves of an input may be named from different folders", async () => {
    const files = ["grids/a.TextGrid", "sound/a.wav"];
    expect(await found(files, files)).toEqual(["grids/a.TextGrid + sound/a.wav"]);
  });

  test("--audio-dir is matched by subfolder, else by a name that is unique and not another's", async () => {
    const grids = ["s1/1", "s2/1", "s3/1", "2", "3"].map((name) => `grids/${name}.TextGrid`);
    const sounds = ["s1/1", "s2/1", "x/2", "x/3", "y/3"].map((name) => `sound/${name}.wav`);
    expect(await found([...grids, ...sounds], ["grids"], { audioDir: "sound" })).toEqual([
      "grids/2.TextGrid + sound/x/2.wav",
      expect.stringContaining("sound/x/3.wav, sound/y/3.wav"),
      "grids/s1/1.TextGrid + sound/s1/1.wav",
      "grids/s2/1.TextGrid + sound/s2/1.wav",
      expect.stringContaining("was not found"),
    ]);
    expect(await found([...grids, ...sounds], [grids[1]], { audioDir: "sound" })).toEqual([
      "grids/s2/1.TextGrid + sound/s2/1.wav",
    ]);
  });

  test("a missing file is one failure among the inputs, and a folder with nothing in it is an error", async () => {
    expect(await found(["a.wav"], ["a.wav", "typo.wav"])).toEqual(["a.wav", expect.stringContaining("no such file")]);
    await expect(found(["notes.txt"], ["."])).rejects.toThrow(/no recording, TextGrid or EAF/);
  });

  test("links in a circle end, and nesting past the limit is reported", async () => {
    const folder = folderWith({ "x/a.wav": "", [`${"d/".repeat(70)}b.wav`]: "" });
    symlinkSync("..", join(folder, "x/up"));
    const inputs = await findInputs([folder], { purpose: "detect" });
    expect(inputs.map(({ problem }) => problem)).toEqual([undefined, expect.stringContaining("64 deep")]);
  });
});

describe("our own results", () => {
  const files = ["a.wav", "a.TextGrid", "a.prominence.TextGrid", "b.wav", "b.prominence.eaf"];

  test("are passed over by detect, also when a wildcard names them, and so are the files that macOS adds", async () => {
    expect(await found([...files, "._a.wav", "._c.TextGrid"], ["."])).toEqual(["a.TextGrid + a.wav", "b.wav"]);
    expect(await found(files, files)).toEqual(["a.TextGrid + a.wav", "b.wav"]);
  });

  test("stand in for the original when reading, unless that is named", async () => {
    const options = { purpose: "read" };
    expect(await found(files, ["."], options)).toEqual(["a.prominence.TextGrid + a.wav", "b.prominence.eaf + b.wav"]);
    expect(await found(files, ["a.TextGrid"], options)).toEqual(["a.TextGrid + a.wav"]);
  });

  test("are passed over in this or an earlier --out-dir, but an original that lies there is not", async () => {
    const tree = ["a.wav", "now/a.TextGrid", "old/a.TextGrid", "old/3pro-settings.json", "old/c.TextGrid", "old/c.wav"];
    expect(await found(tree, ["."], { outDir: "now" })).toEqual(["a.wav", "old/c.TextGrid + old/c.wav"]);
  });

  test("of align stand in for the original in detect, and in an --out-dir find their recordings nearby", async () => {
    const aligned = ["a.wav", "a.eaf", "a.aligned.eaf"];
    expect(await found(aligned, ["a.wav"])).toEqual(["a.aligned.eaf + a.wav"]);
    expect(await found(aligned, ["."], { purpose: "align" })).toEqual(["a.eaf + a.wav"]);
    const tree = ["in/x/a.wav", "in/x/a.TextGrid", "out/x/a.TextGrid", "out/3pro-settings.json"];
    for (const paths of [["out"], ["out/x"], ["."], ["in", "out"]]) {
      expect(await found(tree, paths, { purpose: "results" })).toEqual(["out/x/a.TextGrid + in/x/a.wav"]);
    }
  });

  const read = async (folder, options) => openSource((await findInputs([folder], { purpose: "read" }))[0], options);

  test("gain, when read, the tiers that were added to the original since, on their own clock", async () => {
    const original = eaf([{ MEDIA_URL: "a.wav", TIME_ORIGIN: 500 }], [{ start: 1, end: 2, label: "P" }]);
    const folder = folderWith({
      "a.wav": "",
      "a.eaf": original.replace('"words"', '"gold"'),
      "a.prominence.TextGrid": GRID,
    });
    const { document } = await read(folder);
    expect(document.tiers.at(-1)).toMatchObject({ name: "gold", annotations: [{ start: 1.5, end: 2.5 }] });
  });

  test.each([60, -60])(
    "are read alone, or refused, when the original differs and was saved %i s after",
    async (seconds) => {
      const folder = folderWith({ "a.wav": "", "a.TextGrid": GRID, "a.prominence.TextGrid": GRID });
      edit(join(folder, "a.TextGrid"), (text) => text.replaceAll('"P"', '"later"').replace('"phones"', '"new"'));
      utimesSync(join(folder, "a.prominence.TextGrid"), 1000, 1000);
      utimesSync(join(folder, "a.TextGrid"), 1000, 1000 + seconds);
      const { document, annotation, notes } = await read(folder);
      expect(document).toBe(annotation.document);
      expect(notes).toEqual([expect.stringContaining('differ in "emphasis"')]);
      for (const name of ["emphasis", "new"]) {
        await expect(read(folder, { reference: [name] })).rejects.toThrow(
          "a.prominence.TextGrid and a.TextGrid differ",
        );
      }
    },
  );
});

describe("recordings in other folders", () => {
  test.each([
    ["c/TextGrid/a.TextGrid", "c/wav/a.wav"],
    ["c/aligned/anna/a.TextGrid", "c/audio/anna/a.wav"],
    ["c/anna/elan/a.eaf", "c/anna/sound/a.wav"],
    ["c/grids/a_final.TextGrid", "c/a.wav"],
    ["c/a.TextGrid", "c/media/a.flac"],
  ])("%s pairs with %s", async (annotation, audio) => {
    expect(await found([annotation, audio], ["c"])).toEqual([`${annotation} + ${audio}`]);
  });

  test("another speaker's namesake is never taken, and a real choice is listed", async () => {
    const missing = expect.stringContaining("was not found");
    expect(await found(["anna/tg/a.TextGrid", "ben/wav/a.wav"], ["."])).toEqual([missing, "ben/wav/a.wav"]);
    expect(await found(["anna/a.TextGrid", "anna/b.wav", "ben/a.wav"], ["."])).toEqual([
      missing,
      "anna/b.wav",
      "ben/a.wav",
    ]);
    expect((await found(["anna/a.TextGrid", "ben/a.TextGrid", "ben/a.wav"], ["."]))[0]).toEqual(missing);
    expect((await found(["a/x.TextGrid", "b/x.wav", "c/x.wav"], ["."]))[0]).toContain("b/x.wav, c/x.wav");
  });

  test.each([
    ["eaf/anna/story.eaf", "eaf/ben/story.eaf"],
    ["eaf/anna.eaf", "eaf/ben.eaf"],
  ])("in --audio-dir, %s does not get the recording that %s links to", async (anna, ben) => {
    const linking = (name) => eaf([{ MEDIA_URL: `file:///D:/sound/${name}/audio.wav` }]);
    const files = { [anna]: linking("anna"), [ben]: linking("ben"), "sound/ben/audio.wav": "" };
    const missing = expect.stringContaining("was not found");
    expect(await found(files, ["eaf"], { audioDir: "sound" })).toEqual([missing, `${ben} + sound/ben/audio.wav`]);
    expect(await found(files, [anna], { audioDir: "sound" })).toEqual([missing]);
  });
});

describe("an EAF's media", () => {
  test.each([
    ["beside it, after a stale Windows path", { MEDIA_URL: "file:///D:/field/my rec.wav" }, "eaf/my rec.WAV"],
    ["beside it, after backslashes", { MEDIA_URL: "file:C:\\field\\rec.wav" }, "eaf/rec.wav"],
    ["by its relative URL", { MEDIA_URL: "file:/gone/rec.wav", RELATIVE_MEDIA_URL: "../x/rec.wav" }, "x/rec.wav"],
    ["by an old relative URL", { MEDIA_URL: "rec.wav", RELATIVE_MEDIA_URL: "file:/./x/rec.wav" }, "eaf/x/rec.wav"],
    ["in the Media folder", { MEDIA_URL: "rec.wav" }, "Media/rec.wav"],
    ["by a true URL", { MEDIA_URL: "file:///gone/my%20r%C3%A9c.wav" }, "eaf/my réc.wav"],
    ["by a name with a percent sign", { MEDIA_URL: "file:///gone/100%20.wav" }, "eaf/100%20.wav"],
    ["in the format that it was converted to", { MEDIA_URL: "file:///gone/rec.mpg" }, "eaf/rec.flac"],
    ["under the EAF's own name", { MEDIA_URL: "file:///gone/rec.wav" }, "eaf/a.wav"],
  ])("is found %s, and is no input of its own", async (_, link, audio) => {
    const files = { "eaf/a.eaf": eaf([{ ...link, TIME_ORIGIN: 1500 }]), [audio]: "" };
    expect(await found(files, ["."])).toEqual([`eaf/a.eaf + ${audio} at -1.5`]);
  });

  test("is looked for at its absolute path first", async () => {
    const folder = folderWith({ "far/rec.wav": "", "rec.wav": "" });
    writeFileSync(join(folder, "a.eaf"), eaf([{ MEDIA_URL: `file://${folder}/far/rec.wav` }]));
    const [input] = await findInputs([join(folder, "a.eaf")], { purpose: "detect" });
    expect(input.audioPath).toBe(join(folder, "far/rec.wav"));
  });

  test("is the extracted sound and not the video, each with its own origin", async () => {
    const video = { MEDIA_URL: "v.mp4", MIME_TYPE: "video/mp4", TIME_ORIGIN: 4000 };
    const files = { "a.eaf": eaf([video, { MEDIA_URL: "s.wav", TIME_ORIGIN: 250 }]), "v.mp4": "" };
    expect(await found({ ...files, "s.wav": "" }, ["."])).toEqual(["a.eaf + s.wav at -0.25"]);
    expect(await found(files, ["."])).toEqual(["a.eaf + v.mp4 at -4"]);
    expect(await found({ ...files, "v.wav": "" }, ["."])).toEqual(["a.eaf + v.wav at -4"]);
    expect(await found({ ...files, "x/v.wav": "" }, ["a.eaf"], { audio: "x/v.wav" })).toEqual([
      "a.eaf + x/v.wav at -4",
    ]);
    expect(await found({ "a.eaf": files["a.eaf"] }, ["a.eaf"])).toEqual([
      expect.stringMatching(/s.wav or v.mp4.*--audio/),
    ]);
  });
});

test("visiting recordings goes on past a bad one, and names it", async () => {
  const folder = folderWith({ "a.wav": "", "b.wav": WAV, "b.TextGrid": GRID });
  const visited = [];
  const failures = await forEachRecording([folder], {}, ({ voices }, { path }) =>
    visited.push([path, voices[0].hasWords]),
  );
  expect(visited).toEqual([[join(folder, "b.TextGrid"), true]]);
  expect(failures).toEqual([{ path: join(folder, "a.wav"), message: expect.stringContaining("empty") }]);
});
