import fc from "fast-check";
import { expect, test } from "vitest";
import { createAnnotation } from "../../src/annotation/document.js";
import { findSpeakers } from "../../src/annotation/speakers.js";
import { NotATranscriptError, readTranscript } from "../../src/annotation/transcripts.js";
import { gridText, hiddenFaults, newTier, readEaf, SEEDED, triples } from "./support.js";

const read = (content) =>
  readTranscript(Buffer.from(typeof content === "string" || content.length ? content : JSON.stringify(content)));
const speakersIn = async (content) => findSpeakers(await read(content));
const textOf = ({ tokens }) => tokens.map(({ label }) => label).join(" ");

/** Each passage in the order of the file, with its speaker and times where it has them. */
async function passagesIn(content) {
  return (await speakersIn(content))
    .flatMap(({ name, passages }) => passages.map((passage) => ({ name, ...passage })))
    .sort((a, b) => a.annotation.start - b.annotation.start)
    .map((passage) =>
      [passage.name, passage.span?.start, passage.span?.end, textOf(passage)].filter(Boolean).join("|"),
    );
}

const PLAIN = ["Déjà vu again", "The ferry left"];
const TURNS = ["Anna|Déjà vu again", "Ben|The ferry left"];

test.each([
  ["lines", "Déjà vu again\nThe ferry left\n", PLAIN],
  ["a paragraph", "Déjà vu, again! The ferry left.", PLAIN],
  ["headings", "# Part one\nDate: 3 May\n\nThe story\n=========\nDéjà vu again\n---\nThe ferry left", PLAIN],
  ["time stamps", "[00:01] Déjà vu again\n0:04\n00:00:05.2 - 00:00:07 The ferry left", PLAIN],
  ["numbered lines", "1. Déjà vu again\n2. The ferry left", PLAIN],
  ["TIMIT's samples", "0 46797 Déjà vu again.", PLAIN.slice(0, 1)],
  ["speaker labels", "Interview 3\n\nAnna: Déjà vu again\nBen: The ferry left", TURNS],
  ["labels on their own lines", "Anna  0:01\nDéjà vu again\n\nBen (00:04):\nThe ferry left", TURNS],
  ["bare names above the turns", "Anna\nDéjà vu again\n\nBen\nThe ferry left\n\nAnna\nyes", [...TURNS, "Anna|yes"]],
  ["a word list", "Haus\nBaum\nHaus\nBaum", ["Haus", "Baum", "Haus", "Baum"]],
  ["short answers", "Yes\nit left\nNo\nit did not", ["Yes", "it left", "No", "it did not"]],
  ["names before a tab", "Anna\tDéjà vu again\nBen\tThe ferry left", TURNS],
  ["names before a dash", "Anna - Déjà vu again\nBen – The ferry left", TURNS],
  ["no space after the colon", "Anna:Déjà vu again\nBen:The ferry left", TURNS],
  ["questions and answers", "Q. Déjà vu again\nA. The ferry left", ["Q|Déjà vu again", "A|The ferry left"]],
  ["a dash in a sentence", "Déjà - vu again\nThe ferry left", PLAIN],
  [
    "ELAN's columns",
    "tx\tAnna\t00:00:01.000\t1.0\t00:00:02.500\t2.5\tDéjà vu again\nBen\t\t3.0\t4.5\tThe ferry left",
    TURNS,
  ],
  ["columns that begin with the times", "0:01\t0:02\tAnna\tDéjà vu again\n0:03\t0:04\tBen\tThe ferry left", TURNS],
  ["time stamps between sentences", "00:01 Déjà vu again. 00:03 The ferry left.", PLAIN],
  ["Markdown", "**Anna:** Déjà vu again\n**Ben:** The ferry left", TURNS],
  ["GAT", "01 A: Déjà vu (.)\n02    again\n03 B: The ferry left", ["A|Déjà vu", "A|again", "B|The ferry left"]],
  [
    "CHAT",
    "@Begin\n@Participants:\tCHI Child,\n\tMOT Mother\n*CHI:\tDéjà vu\n\tagain .\n%mor:\tadv|again\n*MOT:\tThe ferry left .\n@End",
    ["CHI|Déjà vu again", "MOT|The ferry left"],
  ],
  ["spoken numbers", "4 7 ferries\n1 9 boats", ["4 7 ferries", "1 9 boats"]],
  ["a colon in a sentence", "She said: no\n12 ferries left", ["She said no", "12 ferries left"]],
])("plain text with %s", async (_, text, expected) => {
  expect(await passagesIn(text)).toEqual(expected);
});

const SRT = "1\n00:00:01,000 --> 00:00:02,500\nDéjà vu\nagain\n\n2\n00:00:03,000 --> 00:00:04,500\nThe ferry left\n";
const TIMED = ["1|2.5|Déjà vu again", "3|4.5|The ferry left"];
const SEGMENTS = [
  { start: 1, end: 2.5, text: " Déjà vu, again." },
  { start: 3, end: 4.5, text: " The ferry left." },
];

test.each([
  ["SubRip", SRT],
  ["SubRip with doubled lines", SRT.replaceAll("\n", "\n\n")],
  ["SubRip without blank lines", SRT.replace("\n\n", "\n")],
  [
    "SubRip with styles and short times",
    SRT.replace("again", '{\\an8}<font color="red"><i>again</i></font>').replace("00:00:02,500", "0:00:02.5"),
  ],
  [
    "WebVTT",
    "WEBVTT - a title\n\nSTYLE\n::cue { color: red }\n\nfirst\n00:01.000 --> 00:02.500 line:0\nD&#233;j&#xe0;&nbsp;vu <00:02.000><c.a>again</c>\n\nNOTE checked\nby ear\n\n00:03.000 --> 00:04.500\nThe ferry left",
  ],
  ["Whisper's screen output", "[00:01.000 --> 00:02.500]  Déjà vu again\n[00:03.000 --> 00:04.500]  The ferry left"],
  ["Audacity's labels", "1.000000\t2.500000\tDéjà vu again\n\\\t80.0\t300.0\n3.000000\t4.500000\tThe ferry left"],
  ["Whisper's JSON", JSON.stringify({ text: "", segments: SEGMENTS })],
  [
    "whisper.cpp's JSON",
    JSON.stringify({
      transcription: SEGMENTS.map(({ start, end, text }) => ({
        offsets: { from: 1000 * start, to: 1000 * end },
        text,
      })),
    }),
  ],
])("%s gives timed sentences, however it was saved", async (_, text) => {
  const saved = [
    text,
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
    text.replaceAll("\n", " \r"),
    Buffer.from(`\ufeff${text}`, "utf16le"),
    Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    ...(text.startsWith("{") ? [] : [Buffer.from(text, "latin1")]),
  ];
  for (const content of saved) expect(await passagesIn(content)).toEqual(TIMED);
});

test.each([
  ["voices", "<v Anna>", "<v.loud Ben>"],
  ["labels", "Anna: ", "Ben: "],
  ["WhisperX's labels", "[Anna]: ", "[Ben]: "],
])("subtitles name their speakers by %s", async (_, first, second) => {
  const text = SRT.replace("Déjà", `${first}Déjà`).replace("The", `${second}The`);
  expect(await passagesIn(text)).toEqual([`Anna|${TIMED[0]}`, `Ben|${TIMED[1]}`]);
});

test("automatic captions that overlap and repeat give each line once", async () => {
  const cue = (start, end, text) => `00:0${start}.000 --> 00:0${end}.000\n${text}\n\n`;
  const rolling = cue(1, 3, "a b") + cue(2, 4, "a b\nc d") + cue(3, 5, "c d\ne f") + cue(5, 6, "e f");
  expect(await passagesIn(`WEBVTT\n\n${rolling}`)).toEqual(["1|2|a b", "2|3|c d", "3|5|e f"]);
});

const WORDS = [
  [1, 1.2, "The"],
  [1.2, 1.7, "ferry"],
  [1.7, 2, "left"],
];
const piecesOf = (...texts) => texts.map((word, i) => ({ word, start: WORDS[i][0], end: WORDS[i][1] }));
const segmentOf = (fields) => ({ start: 1, end: 2, text: " The ferry left.", ...fields });
const token = (text, from, to) => ({ text, offsets: { from, to } });

test.each([
  ["Whisper", { segments: [segmentOf({ words: piecesOf(" The", " ferry", " left."), tokens: [1, 2] })] }],
  ["WhisperX", { segments: [segmentOf({ words: piecesOf("The", "ferry", "left."), speaker: "SPEAKER_00" })] }],
  [
    "whisper.cpp",
    {
      transcription: [
        {
          ...token(" The ferry left.", 1000, 2000),
          tokens: [
            token("[_BEG_]", 0, 0),
            token(" The", 1000, 1200),
            token(" fer", 1200, 1500),
            token("ry", 1500, 1700),
            token(" left", 1700, 2000),
            token(".", 2000, 2300),
          ],
        },
      ],
    },
  ],
  ["HTK", "0 10000000 sil\n10000000 12000000 The -71.2\n12000000 17000000 ferry\n17000000 20000000 left\n"],
  [
    "HTK, beside phones",
    '#!MLF!#\n"a.lab"\n10000000 11000000 dh -1.0 The\n11000000 12000000 ax -1.0\n12000000 17000000 f -1.0 ferry\n17000000 20000000 l -1.0 left\n20000000 21000000 sp -1.0\n.',
  ],
  ["ESPS", "signal a\nnfields 1\n#\n  1.0 121 H#\n  1.2 121 The\n  1.7 121 ferry\n  2.0 121 left"],
  ["a spreadsheet", 'start;end;word\n1,0;1,2;The\n"1,2";"1,7";ferry\n1,7;2;left\n;;'],
  [
    "Python, with NaN",
    JSON.stringify({ segments: [segmentOf({ words: piecesOf("The", "ferry", "left"), score: 0 })] }).replace(
      ":0}",
      ": NaN}",
    ),
  ],
  ["WaveSurfer", "1.0 1.2 The\n1.2 1.7 ferry\n1.7 2.0 left"],
])("the word times of %s are read", async (_, content) => {
  expect((await speakersIn(content)).map(({ words }) => triples(words))).toEqual([WORDS]);
});

test.each([
  ["a word has no time", { words: [...piecesOf("The", "ferry"), { word: "left." }] }, "The ferry left"],
  ["the text was corrected", { words: piecesOf(" The", " fairy", " left.") }, "The ferry left"],
])("Whisper's text is aligned afresh when %s", async (_, fields, text) => {
  expect(await passagesIn({ segments: [segmentOf(fields)] })).toEqual([`1|2|${text}`]);
});

test("an EAF made from Whisper's JSON has the words under their sentences, and the labels under the words", async () => {
  const from = await read({ segments: [segmentOf({ words: piecesOf(" The", " ferry", " left.") })] });
  const tiers = [newTier([[1.2, 1.7, "P"]], { parent: findSpeakers(from)[0].tier })];
  const bytes = Buffer.from(await createAnnotation("eaf", { span: { start: 0, end: 3 }, from, tiers }));
  const eaf = await readEaf(bytes);
  expect(eaf.tiers.map(({ name, parent }) => [name, parent])).toEqual([
    ["sentences", undefined],
    ["words", "sentences"],
    ["prominence", "words"],
  ]);
  expect(eaf.tiers.flatMap(({ name }) => hiddenFaults(bytes.toString(), name))).toEqual([]);
});

test("a TextGrid is known by its content", async () => {
  const text = gridText([["words", WORDS]]);
  for (const content of [text, Buffer.from(`\ufeff${text}`, "utf16le").swap16()]) {
    expect((await read(content)).format).toBe("textgrid");
  }
});

test.each([" \n", "# A heading", '{"recorder": "H4n"}', "{\\rtf1 hello}", "WEBVTT\n", "PK\u0003\u0004\u0014\0a"])(
  "%j is no transcript",
  (content) => expect(read(content)).rejects.toThrow(NotATranscriptError),
);

test.each([
  ['{"segments": [{"text": "a', /JSON is broken/],
  ["0.5 1 one\n1 n/a two\n2 3 three", /Line 2: a start/],
  [SRT.replace("00:00:04,500", "later"), /Line 7: the times/],
  [Buffer.from("\xec\xfb \xe8\xe4\xb8\xec", "latin1"), /encoding/],
])("a damaged transcript names its fault: %#", (content, message) => expect(read(content)).rejects.toThrow(message));

test("any subtitles give all their words in order, in sentences that do not overlap", () => {
  const time = (ms) => new Date(ms).toISOString().slice(11, 23);
  const steps = fc.array(fc.tuple(fc.nat(3000), fc.integer({ min: 1, max: 4000 })), { minLength: 1 });
  const property = async (list, lineEnd) => {
    let start = 0;
    const texts = list.map((_, i) => `some ${"abcdefghijklmnop"[i]}word`);
    const blocks = list.map(([gap, length], i) => {
      start += gap;
      return `${i + 1}\n${time(start)} --> ${time(start + length)}\n${texts[i]}\n`;
    });
    const { annotations } = (await read(blocks.join("\n").replaceAll("\n", lineEnd))).tiers[0];
    expect(annotations.map(({ label }) => label).join(" ")).toBe(texts.join(" "));
    expect(annotations.every(({ start, end }, i) => end > start && !(start < annotations[i - 1]?.end))).toBe(true);
  };
  return fc.assert(fc.asyncProperty(steps, fc.constantFrom("\n", "\r\n", "\r", "\n\n"), property), SEEDED);
});
