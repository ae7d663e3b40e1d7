/** From text without word times to marked words. */
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { shiftedBy } from "../../src/common/shifted.js";
import { mean } from "../../src/common/statistics.js";
import { newTiersOf } from "../../src/detection/outputs.js";
import { align, annotate, detect, evaluate } from "../../src/index.js";
import { eafText, gridText, triples } from "../annotation/support.js";
import { edit, folderWith, tiersIn } from "../batch/support.js";
import { FIXTURES, testWith } from "../support/environment.js";
import { EXAMPLE, joined, readSound } from "../support/sounds.js";
import { detectWith, example, labelsOf, SENTENCES, WORDS } from "./support.js";

const TEXT = labelsOf(SENTENCES).join(" ");
const OTHER_TEXT = "Several hundred people gathered outside the town hall on Thursday evening.";
const STRESSED = ["yellow", "Monday", "sister", "river", "never"];
const marked = (units) => labelsOf(units.filter(({ level }) => level > 0));
const inMilliseconds = (spans) =>
  spans.map(({ start, end, label }) => [Math.round(1000 * start), Math.round(1000 * end), label]);
const header = '<MEDIA_DESCRIPTOR MEDIA_URL="talk.wav" MIME_TYPE="audio/x-wav"/>';

function expectTheWords(words, truth = WORDS) {
  expect(labelsOf(words)).toEqual(labelsOf(truth));
  const errors = words.flatMap(({ start, end }, i) => [start - truth[i].start, end - truth[i].end]);
  expect(mean(errors.map(Math.abs))).toBeLessThan(0.04);
}

const subtitles = (lag) =>
  SENTENCES.map(({ start, end, label }, i) => {
    const [from, to] = [start, end].map((time) => `00:00:0${(time + lag).toFixed(3).replace(".", ",")}`);
    return `${i + 1}\n${from} --> ${to}\n${label}\n`;
  }).join("\n");

const TEXTS = {
  "talk.TextGrid": gridText([["sentences", triples(SENTENCES)]], { end: 7.37 }),
  "talk.eaf": eafText([{ name: "transcription", spans: inMilliseconds(SENTENCES) }], { header }),
  "talk.txt": TEXT,
  "talk.srt": subtitles(0.4),
};

test.each(Object.keys(TEXTS))("%s gives timed words and their marks, and its result is up to date", async (name) => {
  const folder = folderWith({ "talk.wav": { copyOf: EXAMPLE }, [name]: TEXTS[name] });
  const options = { scoreTier: true, boundaries: true, accentTier: true };
  const [{ resultPath, notes }] = (await annotate([join(folder, "talk.wav")], options)).outcomes;
  expect(notes).toEqual([]);
  const { units } = (await detect(resultPath)).tiers[0];
  expectTheWords(units);
  expect(marked(units)).toEqual(STRESSED);
  expect((await annotate([resultPath], { ...options, inPlace: true })).outcomes[0].status).toBe("up to date");
});

test.each(Object.keys(TEXTS))("a second run on %s keeps a corrected word, and labels it", async (name) => {
  const folder = folderWith({ "talk.wav": { copyOf: EXAMPLE }, [name]: TEXTS[name] });
  const run = async (options) => (await annotate([join(folder, "talk.wav")], options)).outcomes[0];
  const { resultPath } = await run({});
  const { end } = (await tiersIn(resultPath)).words[3];
  const [from, to] = [end, end + 0.03].map((time) =>
    name.endsWith("eaf") ? `"${Math.round(1000 * time)}"` : `= ${Number(time.toFixed(3))} `,
  );
  edit(resultPath, (text) => text.replaceAll(from, to));
  expect((await run({})).status).toBe("up to date");
  expect((await run({ threshold: 0.001, replace: true })).status).toBe("written");
  const { words, prominence } = await tiersIn(resultPath);
  expect([words[3].end, prominence[3].end]).toEqual([expect.closeTo(end + 0.03, 6), expect.closeTo(end + 0.03, 6)]);
});

test("a result whose words are not its plain transcript's is left alone, as either may have been edited", async () => {
  const folder = folderWith({ "talk.wav": { copyOf: EXAMPLE }, "talk.txt": TEXT });
  const [{ resultPath }] = (await annotate([folder])).outcomes;
  edit(resultPath, (text) => text.replace("bicycle", "bike"));
  expect((await annotate([folder], { replace: true })).failures[0].message).toContain(
    'differs from the input in "words"',
  );
  expect(labelsOf((await tiersIn(resultPath)).words)).toContain("bike");
});

test("the library aligns a text or a transcript file to samples, and gives each word a confidence", async () => {
  const [{ name, words }] = (await align({ ...example, text: TEXT })).tiers;
  expect(name).toBe("words");
  expectTheWords(words);
  expect(words.every(({ alignment }) => alignment > 0 && alignment <= 1)).toBe(true);
  const transcript = join(folderWith({ "any.txt": TEXT }), "any.txt");
  expect((await detect(example, { transcript })).tiers[0].units).toMatchObject(words);
  await expect(align(example)).rejects.toThrow("no text to align");
  await expect(align({ ...example, text: TEXT, words: WORDS })).rejects.toThrow("only one of");
});

test("a sentence that does not fit is left unmarked, and named with its time", async () => {
  const sentences = SENTENCES.with(2, { ...SENTENCES[2], label: "Jack chopped up six big logs of fir." });
  const { tiers, recording } = await detectWith({ sentences });
  expectTheWords(tiers[0].units, WORDS.slice(0, 14));
  expect(recording.notes.join()).toContain('left unmarked: "Jack chopped up six ..." at 5.31 s');
});

test("another recording's transcript is an error, and window decoding goes on without it", async () => {
  await expect(detect({ ...example, text: OTHER_TEXT })).rejects.toThrow(/does not fit.*--decoding window/);
  const { tiers } = await detect({ ...example, text: OTHER_TEXT }, { decoding: "window" });
  expect(tiers).toEqual((await detect(example)).tiers);
});

test("window decoding, and a script that cannot be aligned, give syllables and no word tier", async () => {
  const byWindow = await detectWith({ sentences: SENTENCES }, { decoding: "window" });
  expect(newTiersOf(byWindow, {}).map(({ name }) => name)).toEqual(["prominence"]);
  expect(new Set(labelsOf(byWindow.tiers[0].units))).toEqual(new Set([""]));
  const sentences = SENTENCES.map((sentence) => ({ ...sentence, label: "昨日は駅の近くで黄色い自転車を買いました。" }));
  const { tiers, recording } = await detectWith({ sentences });
  expect(tiers[0].units).toEqual(byWindow.tiers[0].units);
  expect(recording.notes.join()).toContain("found without words");
  await expect(detectWith({ sentences }, { alignOnly: true })).rejects.toThrow("say too little");
});

test("two people who talk at once are each aligned on their own microphone", async () => {
  const other = (await readSound(join(FIXTURES, "corpus/anna_1.wav"))).samples;
  const { words, sentences } = await tiersIn(FIXTURES, "corpus/anna_1.TextGrid");
  const padded = joined(other, new Float32Array(example.samples.length - other.length));
  const detection = await detectWith({ "A - sentences": SENTENCES, "B - sentences": sentences }, {}, [
    padded,
    example.samples,
  ]);
  const names = newTiersOf(detection, {}).map(({ name }) => name);
  expect(names).toEqual(["A - words", "A - prominence", "B - words", "B - prominence"]);
  expectTheWords(detection.tiers[0].units);
  expectTheWords(detection.tiers[1].units, words);
});

testWith("sox")("a plain transcript of two people on their own channels gives each their words", async () => {
  const folder = folderWith({
    "talk.txt": `Tom: ${TEXT}\nAnna: The morning train was very late.\nAnna: We must run all the way home.`,
  });
  const anna = join(FIXTURES, "corpus/anna_1.wav");
  await execa("sox", ["-M", EXAMPLE, anna, join(folder, "talk.wav"), "delay", "0", "8"]);
  const { words } = await tiersIn(FIXTURES, "corpus/anna_1.TextGrid");
  const { tiers } = await detect(folder);
  expect(tiers.map(({ name }) => name)).toEqual(["Tom - prominence", "Anna - prominence"]);
  expectTheWords(tiers[0].units);
  expectTheWords(
    tiers[1].units,
    words.map((word) => shiftedBy(word, 8)),
  );
  expect(marked(tiers[1].units)).toContain("morning");
});

test("words without real times are aligned and labelled, and get no second tier", async () => {
  let id = SENTENCES.length;
  const refs = SENTENCES.flatMap(({ label }, sentence) =>
    label.split(" ").map((word, i) => {
      id++;
      return [`a${sentence + 1}`, word, i > 0 ? `a${id - 1}` : undefined];
    }),
  );
  const tiers = [
    { name: "transcription", spans: inMilliseconds(SENTENCES) },
    { name: "words", parent: "transcription", refs },
  ];
  const folder = folderWith({ "talk.wav": { copyOf: EXAMPLE }, "talk.eaf": eafText(tiers, { header }) });
  expectTheWords((await detect(folder)).tiers[0].units);
  const [{ resultPath }] = (await annotate([folder])).outcomes;
  const { words, prominence, ...others } = await tiersIn(resultPath);
  expect(Object.keys(others)).toEqual(["transcription"]);
  const holders = prominence.map((mark) => words.find(({ start }) => start === mark.start).label);
  expect(holders).toEqual(["yellow", "Monday.", "sister", "river.", "never"]);
  // Its labels hang on the made-up times, and must be read back from there.
  const evaluation = await evaluate([resultPath], { reference: ["prominence"] });
  expect(evaluation.methods.plus.kappa).toBe(1);
});

test("a tier called words that holds other work keeps its name", async () => {
  const options = { tier: ["sentences"] };
  const [words] = newTiersOf(await detectWith({ sentences: SENTENCES, words: WORDS }, options), options);
  expect(words.name).toBe("words-aligned");
  const again = await detectWith({ sentences: SENTENCES, words: WORDS, [words.name]: words.intervals }, options);
  expect(newTiersOf(again, options).map(({ name }) => name)).toEqual(["words-aligned", "prominence"]);
});

test("a filler keeps its row, but is neither prominent nor the focus", async () => {
  const words = WORDS.map((word) => (word.label === "never" ? { ...word, label: "uhm" } : word));
  const { units } = (await detectWith({ words }, { focus: true })).tiers[0];
  expect(labelsOf(units)).toContain("uhm");
  expect(marked(units)).toHaveLength(3);
  expect(marked(units)).not.toContain("uhm");
});
