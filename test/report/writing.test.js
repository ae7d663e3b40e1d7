import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { standardDeviation } from "../../src/common/statistics.js";
import { cutClips } from "../../src/report/clips.js";
import { contrastsOf } from "../../src/report/contrasts.js";
import { BLOCK_BYTES, decodeDpcm } from "../../src/report/dpcm.js";
import { folderRemoverOf, namerOf } from "../../src/report/names.js";
import { Page } from "../../src/report/page.js";
import { passagesOf } from "../../src/report/passages.js";
import { tallyOf } from "../../src/report/tally.js";
import { eafText, readGrid, tierNamed } from "../annotation/support.js";
import { FIXTURES, run3pro, scratchFolder } from "../support/environment.js";
import { analyse, silence } from "../support/sounds.js";
import { exampleWith, intervals, WAV, writeReport } from "./support.js";

vi.mock("../../src/report/browser/main.ts?script", () => ({ default: "" }));

const tracks = analyse(silence(1));
const tone = (time) => Math.sin(2 * Math.PI * 331 * time);

async function cut(samples, sampleRate, spans, size = samples.length) {
  const blocks = Array.from({ length: Math.ceil(samples.length / size) }, (_, i) => [
    samples.subarray(i * size, (i + 1) * size),
  ]);
  const clips = [];
  for await (const clip of cutClips({ sampleRate, channelCount: 1, blocks }, 1, spans)) clips.push(clip);
  return clips;
}

test("a loud and a very quiet tone both come back on their very sample, 35 dB above their coding noise", async () => {
  for (const amplitude of [3, 0.001]) {
    const samples = Float32Array.from({ length: 44_100 }, (_, i) => amplitude * tone(i / 44_100));
    const [{ lead, bytes }] = await cut(samples, 44_100, [{ start: 0.2501, end: 0.75 }]);
    const decoded = decodeDpcm(bytes).subarray(lead);
    const noise = standardDeviation(decoded.map((sample, i) => sample / 0.8 - tone((4002 + i) / 16_000)));
    expect(20 * Math.log10(Math.SQRT1_2 / noise)).toBeGreaterThan(35);
  }
});

test("any spans, overlapping or outside the audio, are cut as if from the whole, whatever the blocks", async () => {
  const samples = Float32Array.from({ length: 22_050 }, (_, i) => tone(i / 22_050));
  const [whole] = await cut(samples, 22_050, [{ start: -1, end: 3 }]);
  const pairs = fc.array(fc.tuple(fc.integer({ min: -500, max: 1500 }), fc.integer({ min: 0, max: 600 })), {
    maxLength: 5,
  });
  const agrees = async (unsorted, size) => {
    const sorted = unsorted.toSorted(([a], [b]) => a - b);
    const spans = sorted.map(([from, length]) => ({ start: from / 1000, end: (from + length) / 1000 }));
    const clips = await cut(samples, 22_050, spans, size);
    // A block lasts 2 ms.
    const byteAt = (round, milliseconds) => BLOCK_BYTES * round((milliseconds + 1000) / 2);
    expect(clips.map(({ lead, bytes }) => [lead, bytes.toString("hex")])).toEqual(
      sorted.map(([from, length]) => [
        16 * Math.abs(from % 2),
        whole.bytes.toString("hex", byteAt(Math.floor, from), byteAt(Math.ceil, from + length)),
      ]),
    );
  };
  expect(Math.max(...decodeDpcm(whole.bytes).subarray(17_000, 18_000))).toBeGreaterThan(0.6);
  await fc.assert(fc.asyncProperty(pairs, fc.integer({ min: 50, max: 9000 }), agrees), { seed: 1, numRuns: 40 });
});

/** A voice that goes on beyond its one second of sound. */
function tierOf(startsAndLevels) {
  const units = startsAndLevels.map(([start, level]) => ({
    ...{ start, end: start + 0.2, peak: start, label: "", utterance: 1 },
    ...{ level, detected: level, score: 0, doubt: 0, shares: [] },
  }));
  return { units, voice: { hasWords: true, tracks, utterances: [{ start: 0, end: units.at(-1).end }] } };
}

test("a long pause inside an utterance is neither drawn nor embedded", () => {
  const tier = tierOf([0, 1, 600].map((start) => [start, 0]));
  expect(passagesOf(tier, [], {}).map((passage) => passage.data())).toMatchObject([
    { number: 1, start: 0, end: 1.2 },
    { number: 1, start: 600, end: 600.2 },
  ]);
});

test("one marked syllable answers a word that people marked, but one marked word does not answer two", () => {
  const units = [0, 2, 0, 2].map((level, i) => ({ level, detected: level, references: [i < 2 ? 2 : 0] }));
  expect(tallyOf(units, false).comparisons).toMatchObject([{ marked: 1, missed: 0, added: 1 }]);
  expect(tallyOf(units, true).comparisons).toEqual([{ judged: 4, marked: 2, missed: 1, added: 1 }]);
});

test("a word's length is judged against words with as many letters", () => {
  const { units, voice } = tierOf([0, 1, 2, 3, 4, 5].map((start) => [start, 0]));
  const spoken = [
    ["a", 0.1],
    ["bb", 0.2],
    ["cccc", 0.4],
    ["dd", 0.4],
    ["e", 0.1],
    ["ffff", 0.4],
  ];
  const words = units.map((unit, i) => ({ ...unit, label: spoken[i][0], end: unit.start + spoken[i][1] }));
  const contrastsAt = contrastsOf({ units: words, voice });
  expect(words.map((_, i) => contrastsAt(i).length)).toEqual([1, 1, 1, 2, 1, 1]);
});

test("speech past ten hours is counted, with a warning", async () => {
  const page = new Page({}, {});
  const sixHours = tierOf(Array.from({ length: 12_000 }, (_, i) => [1.8 * i, 0]));
  const add = (tier) => page.add({ file: "talk.wav", notes: [] }, { recording: { source: {} }, tiers: [tier] });
  expect(add(sixHours).notes).toEqual([]);
  expect(add(sixHours).notes).toEqual([expect.stringContaining("10 hours")]);
  expect(await text(add(tierOf([[0, 2]])).blocks)).toMatch(
    /^<script [^>]*"recording">[^<]*"prominent":1[^<]*<\/script>\n$/,
  );
});

test("no input is ever overwritten, by its own name or through a link", async () => {
  const cwd = scratchFolder();
  copyFileSync(WAV, join(cwd, "a.wav"));
  copyFileSync(WAV, join(cwd, "b.wav"));
  symlinkSync("a.wav", join(cwd, "link.html"));
  for (const output of [["--output", "a.wav"], ["--output", "b.wav"], ["--output", "link.html"], []]) {
    const { exitCode, stderr } = await run3pro(["report", "a.wav", ...output], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/--output|overwrite an input/)]);
  }
  for (const name of ["a.wav", "b.wav"]) expect(readFileSync(join(cwd, name)).equals(readFileSync(WAV))).toBe(true);
});

test("when every input fails, the cause is named and an earlier page stays", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "page.html"), "earlier");
  const { exitCode, stderr } = await run3pro(
    ["report", WAV, "--reference", "gold", "--output", "page.html", "--replace"],
    { cwd },
  );
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/example.TextGrid: There is no tier "gold"/)]);
  expect([readdirSync(cwd), readFileSync(join(cwd, "page.html"), "utf8")]).toEqual([["page.html"], "earlier"]);
});

test("a recording without the reference tier is shown with a note, when another has it", async () => {
  const cwd = scratchFolder();
  const grid = readFileSync(join(FIXTURES, "example.TextGrid"), "utf8");
  for (const name of ["a", "b"]) copyFileSync(WAV, join(cwd, `${name}.wav`));
  writeFileSync(join(cwd, "a.TextGrid"), grid.replace('"emphasis"', '"remarks"'));
  writeFileSync(join(cwd, "b.TextGrid"), grid);
  const { exitCode, stderr } = await run3pro(["report", ".", "--reference", "emphasis", "--output", "a.html"], { cwd });
  expect([exitCode, stderr]).toEqual([0, expect.stringMatching(/a.TextGrid: It has no labels.*2 done, 0 failed/s)]);
});

test("a speaker on an EAF's second sound file is heard from that file", async () => {
  const cwd = scratchFolder();
  const speakerOn = async (name) => {
    copyFileSync(join(FIXTURES, `corpus/${name}.wav`), join(cwd, `${name}.wav`));
    const grid = await readGrid(readFileSync(join(FIXTURES, `corpus/${name}.TextGrid`)));
    const words = tierNamed(grid, "words").annotations.filter(({ label }) => label);
    const spans = words.map(({ start, end, label }) => [Math.round(1000 * start), Math.round(1000 * end), label]);
    const link = `<MEDIA_DESCRIPTOR MEDIA_URL="${name}.wav" MIME_TYPE="audio/x-wav"/>`;
    return { name: `words@${name}`, participant: name, spans, link };
  };
  const clipsOf = async (...speakers) => {
    writeFileSync(join(cwd, "talk.eaf"), eafText(speakers, { header: speakers.map(({ link }) => link).join("") }));
    await run3pro(["report", "talk.eaf", "--output", "page.html"], { cwd });
    return readFileSync(join(cwd, "page.html"), "utf8").match(/class="signals">[^<]+/g);
  };
  const [anna, ben] = [await speakerOn("anna_1"), await speakerOn("ben_2")];
  expect(await clipsOf(anna, ben)).toEqual([...(await clipsOf(anna)), ...(await clipsOf(ben))]);
});

test("the page names no folder above its inputs, and takes under 13 kB a second of speech", async () => {
  const output = join(scratchFolder(), "page.html");
  await run3pro(["report", WAV, "--output", output]);
  const page = readFileSync(output, "utf8");
  expect(page).not.toContain(FIXTURES);
  const signals = page.match(/class="signals">[^<]*/g).join("");
  expect(signals.length / 6.1).toBeLessThan(13_000);
});

test("files are named without folders, unless namesakes need them", () => {
  const paths = ["/home/jane/a/1.wav", "/home/jane/b/1.wav", "/data/clinic/2.wav"];
  expect(paths.map(namerOf(paths))).toEqual(["a/1.wav", "b/1.wav", "2.wav"]);
});

test.each([
  ["Cannot read Jane Doe/grids/a.eaf: it is damaged.", "Cannot read a.eaf: it is damaged."],
  ["Jane Doe/grids/a.eaf is empty.", "a.eaf is empty."],
  ["There is no a.wav in Dr. Doe. Name it.", "There is no a.wav in the folder given. Name it."],
  ["It links to file:///C:/Users/Dr. J. Doe/a.wav, which is gone.", "It links to a.wav, which is gone."],
  ['It links to "..\\Jane Doe\\a.wav".', 'It links to "a.wav".'],
  ['Tier "wd/A" is empty and/or odd.', 'Tier "wd/A" is empty and/or odd.'],
])("the message %s loses its folders", (message, shown) => {
  expect(folderRemoverOf(["Jane Doe/grids/a.eaf"], ["Dr. Doe"])(message)).toBe(shown);
});

test("neither the title nor a failure's cause names a folder, and the page is as private as its inputs", async () => {
  const cwd = scratchFolder();
  const [grids, sounds] = ["grids", "sounds"].map((name) => join(cwd, `jane doe ${name}`));
  for (const folder of [grids, sounds]) mkdirSync(folder);
  for (const name of ["a", "orphan"]) copyFileSync(join(FIXTURES, "example.TextGrid"), join(grids, `${name}.TextGrid`));
  copyFileSync(WAV, join(sounds, "a.wav"));
  chmodSync(join(sounds, "a.wav"), 0o600);
  for (const [input, audio] of [
    [grids, sounds],
    ["jane doe grids", "jane doe sounds/"],
  ]) {
    const { exitCode } = await run3pro(["report", input, "--audio-dir", audio, "--output", "page.html"], { cwd });
    const page = readFileSync(join(cwd, "page.html"), "utf8");
    expect([exitCode, /orphan/.test(page), /jane|doe /.test(page)]).toEqual([1, true, false]);
    expect(statSync(join(cwd, "page.html")).mode & 0o077).toBe(0);
  }
});

test("someone else's page is kept, unless --replace is given", async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "index.html"), "<title>Field notes</title>");
  const args = ["report", WAV, "--output", "index.html"];
  expect((await run3pro(args, { cwd })).stderr).toContain("--replace");
  expect(readFileSync(join(cwd, "index.html"), "utf8")).toBe("<title>Field notes</title>");
  expect((await run3pro([...args, "--replace"], { cwd })).exitCode).toBe(0);
});

test("the result is embedded beside pause codes, but not beside a remark that the page does not show", async () => {
  const isEmbedded = async (pause) => {
    const folder = exampleWith([["words", intervals.map(([start, end, label]) => [start, end, label || pause])]]);
    return readFileSync(await writeReport([folder]), "utf8").includes('"base64":');
  };
  expect([await isEmbedded("sil"), await isEmbedded("[Jane coughs]")]).toEqual([true, false]);
});

test("the page of a result cites the settings that made it, unless 3PRO's own decisions are asked for", async () => {
  const cwd = scratchFolder();
  await run3pro(["detect", WAV, "--method", "3pro", "--lambda", "1.2", "--out-dir", "marked"], { cwd });
  const closingOf = async (...args) => {
    await run3pro(["report", ...args, "--audio-dir", FIXTURES, "--output", "page.html"], { cwd });
    return JSON.parse(/class="closing">(.*)<\/script>/.exec(readFileSync(join(cwd, "page.html"), "utf8"))[1]);
  };
  const { citation, methods } = await closingOf("marked");
  expect(citation).toMatch(/method 3pro;.*lambda 1\.2/);
  expect(methods).not.toContain("then corrected");
  expect((await closingOf("marked", "--detected")).citation).toContain("method plus;");
});
