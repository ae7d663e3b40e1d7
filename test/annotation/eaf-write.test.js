import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createAnnotation } from "../../src/annotation/document.js";
import { withoutTrigraphs } from "../../src/annotation/formats/praat/trigraphs.js";
import TRIGRAPHS from "../../src/annotation/formats/praat/trigraphs.json";
import { findSpeakers } from "../../src/annotation/speakers.js";
import { scratchFolder, testWith } from "../support/environment.js";
import {
  eafText,
  extended,
  gridText,
  hiddenFaults,
  lostLines,
  newTier,
  readByPraat,
  readEaf,
  readGrid,
  runPraat,
  SEEDED,
  samples,
  schemaErrors,
  summaryOf,
  tierNamed,
  triples,
} from "./support.js";

const WORDS = {
  name: "words",
  participant: "A",
  spans: [
    [0, 400, "café"],
    [400, 600, "#"],
    [600, 1000, "noir"],
  ],
};
const PLAIN = eafText([WORDS]);
const COUNTER = '    <PROPERTY NAME="lastUsedAnnotationId">3</PROPERTY>';
const SYLLABLES = newTier([
  [0.1, 0.25, "P"],
  [0.25, 0.5, ""],
]);
const AUDIO = { url: "file:///a.wav", relativeUrl: "./a.wav", mimeType: "audio/x-wav", timeOrigin: 0 };

const onWords = (eaf, [first, second] = ["", "P"], details = {}) =>
  newTier(
    [
      [0, 0.4, first],
      [0.6, 1, second],
    ],
    { parent: tierNamed(eaf, "words"), ...details },
  );
const ours = ({ document }) => triples(tierNamed(document, "prominence").annotations);

async function marked(content) {
  const eaf = await readEaf(content);
  return extended(eaf, [onWords(eaf)]);
}

test("with words, the tier is their symbolic association, and only the id counter changes", async () => {
  const result = await marked(PLAIN);
  expect(tierNamed(result.document, "prominence")).toMatchObject({ parent: "words", participant: "A" });
  expect(ours(result)).toEqual([
    [0, 0.4, ""],
    [0.4, 0.6, ""],
    [0.6, 1, "P"],
  ]);
  expect(result.text).toContain('\n  <TIER ANNOTATOR="3PRO test"');
  expect(hiddenFaults(result.text, "prominence")).toEqual([]);
  expect(lostLines(PLAIN, result.text)).toEqual([COUNTER]);
});

test("the check for hidden faults finds them", async () => {
  const { text } = await marked(PLAIN);
  const damaged = text
    .replace('ANNOTATION_REF="a2"', 'ANNOTATION_REF="a1"')
    .replace(/<CONSTRAINT .*/, "")
    .replace(/<DESCRIPTION .*/, "")
    .replace(">6<", ">3<");
  expect(hiddenFaults(damaged, "prominence")).toEqual([
    "counter behind",
    "missing or shared parent",
    "missing constraint",
    "undescribed language",
  ]);
});

test("a vocabulary that ELAN cannot load is repaired, and a tier that differs stays unless it is replaced", async () => {
  const sound = await marked(PLAIN);
  const broken = await readEaf(sound.text.replace(/\s*<DESCRIPTION .*/, ""));
  for (const tier of [onWords(broken), onWords(broken, ["P", ""])]) {
    expect(await extended(broken, [tier])).toMatchObject({ changed: true, text: sound.text });
  }
  const replaced = await extended(broken, [onWords(broken, ["P", ""])], { replace: true });
  expect(ours(replaced)[0]).toEqual([0, 0.4, "P"]);
  expect(hiddenFaults(replaced.text, "prominence")).toEqual([]);
});

const SENTENCES = { name: "text", spans: [[100, 1000, "black coffee"]] };

/** Words that reach a little beyond their sentence, with labels under them and a point. */
function alignedIn(eaf, sentences, boundary = 0.5) {
  const spans = (first, second) => [
    [0.095, boundary, first],
    [boundary, 1.005, second],
  ];
  const words = newTier(spans("black", "coffee"), {
    name: "words",
    vocabulary: undefined,
    parent: tierNamed(eaf, sentences),
    isIncluded: true,
  });
  const accents = newTier([[0.7, 0.7, "P"]], { name: "accents", kind: "point" });
  return [words, newTier(spans("", "P"), { parent: words }), accents];
}

test.each([
  ["text", [SENTENCES]],
  ["tx", [SENTENCES, { name: "tx", parent: "text", refs: [["a1", "black coffee"]] }]],
])("new words go under the timed sentences of %s, and their labels under them", async (name, tiers) => {
  const eaf = await readEaf(eafText(tiers));
  const { document, text } = await extended(eaf, alignedIn(eaf, name));
  expect(document.tiers.slice(-3).map((tier) => [tier.parent, ...triples(tier.annotations)])).toEqual([
    ["text", [0.1, 0.5, "black"], [0.5, 1, "coffee"]],
    ["words", [0.1, 0.5, ""], [0.5, 1, "P"]],
    [undefined, [0.7, 0.74, "P"]],
  ]);
  for (const added of ["words", "prominence", "accents"]) expect(hiddenFaults(text, added)).toEqual([]);
  expect((await extended(document, alignedIn(document, name))).changed).toBe(false);

  const moved = await extended(document, alignedIn(document, name, 0.4), { replace: true });
  expect(ours(moved)[1]).toEqual([0.4, 1, "P"]);
  expect(hiddenFaults(moved.text, "prominence")).toEqual([]);
});

test.each([
  ["lie outside them", [[600, 1000, "coffee"]]],
  ["could belong to either of two", [...SENTENCES.spans, [400, 1200, "and milk"]]],
])("words that %s do not hang under the sentences", async (_, spans) => {
  const eaf = await readEaf(eafText([{ name: "text", spans }]));
  const { document } = await extended(eaf, alignedIn(eaf, "text"));
  expect(document.tiers.map(({ parent }) => parent)).toEqual([undefined, undefined, "words", undefined]);
});

test("a tier that a person has signed is never replaced, and one that 3PRO signed is, whatever its labels", async () => {
  const signedBy = async (annotator) => {
    const old = { name: "notes", spans: [[0, 300, "she seems to stress this"]] };
    const eaf = await readEaf(eafText([old]).replace("<TIER ", `<TIER ANNOTATOR="${annotator}" `));
    return extended(eaf, [{ ...SYLLABLES, name: "notes" }], { replace: true });
  };
  await expect(signedBy("KM")).rejects.toThrow(/never replaced/);
  expect((await signedBy("3PRO 0.1.0; method plus")).changed).toBe(true);
});

test("without words, the tier has whole, non-negative milliseconds and no overlap", async () => {
  const units = [
    [-0.5, 0.10049, "P"],
    [0.2, 0.2002, "P"],
    [0.3, 0.6, ""],
    [0.5, 0.7, "P"],
  ];
  const result = await extended(await readEaf(PLAIN), [newTier(units)]);
  expect(ours(result)).toEqual([
    [0, 0.1, "P"],
    [0.3, 0.5, ""],
    [0.5, 0.7, "P"],
  ]);
  expect(hiddenFaults(result.text, "prominence")).toEqual([]);
  expect(lostLines(PLAIN, result.text)).toEqual([COUNTER]);
});

test.each([
  ["ahead", PLAIN.replace(">3<", ">50<"), "a51"],
  ["behind", PLAIN.replace(">3<", ">1<"), "a4"],
  ["missing", PLAIN.replace(COUNTER, ""), "a4"],
])("new ids follow the highest in use when the counter is %s", async (_, content, id) => {
  expect(tierNamed((await marked(content)).document, "prominence").annotations[0].id).toBe(id);
});

test("a name that XML cannot hold is refused", async () => {
  await expect(extended(await readEaf(PLAIN), [{ ...SYLLABLES, name: "a\u0007" }])).rejects.toThrow(
    /control character/,
  );
});

test("words with repeated ids get a time-aligned tier", async () => {
  const result = await marked(PLAIN.replace('"a2"', '"a1"'));
  expect(tierNamed(result.document, "prominence").parent).toBeUndefined();
  expect(ours(result).at(-1)).toEqual([0.6, 1, "P"]);
});

test("a word tier from another copy of the file is matched by name and times, or else not used", async () => {
  const tier = onWords(await readEaf(PLAIN));
  const parentIn = async (text) =>
    tierNamed((await extended(await readEaf(text), [tier])).document, "prominence").parent;
  expect(await parentIn(PLAIN.replaceAll('"a', '"a1'))).toBe("words");
  expect(await parentIn(PLAIN.replace('"600"', '"650"'))).toBeUndefined();
});

test("the file's encoding and line ends are kept, whatever the new text holds", async () => {
  const name = "ударение 😀 <&\"'>";
  const shiftJis = PLAIN.replace("UTF-8", "Shift_JIS").replace("café", "\x93\xfa\x96\x7b").replaceAll("\n", "\r\n");
  const before = await readEaf(Buffer.from(shiftJis, "latin1"));
  const { bytes, document } = await extended(before, [onWords(before, ["", "P"], { name })]);
  expect(document.tiers.map((tier) => [tier.name, tier.annotations[0].label])).toEqual([
    ["words", "日本"],
    [name, ""],
  ]);
  expect(lostLines(shiftJis, bytes.toString("latin1"))).toEqual([`${COUNTER}\r`]);
  expect(bytes.toString()).not.toMatch(/[^\r]\n/);
  const wide = await marked(Buffer.from(`\ufeff${PLAIN}`, "utf16le"));
  expect(wide.bytes.toString("utf16le")).toBe(`\ufeff${(await marked(PLAIN)).text}`);
});

test("a copy in another folder gets a relative path to each medium, and nothing else in the header changes", async () => {
  const header = `<MEDIA_DESCRIPTOR MEDIA_URL="file:///v.mp4" RELATIVE_MEDIA_URL = './v.mp4' MIME_TYPE="video/mp4" />
    <MEDIA_DESCRIPTOR MEDIA_URL="file:///a's &amp; b.wav" MIME_TYPE="audio/x-wav" />`;
  const before = eafText([WORDS], { header });
  const { text, changed } = await extended(await readEaf(before), [], {
    relativeMediaUrl: ({ url }) => `..${url.slice(7)}`,
  });
  expect(changed).toBe(false);
  expect(text).toBe(
    before.replace("'./v", "'../v").replace('wav" />', 'wav" RELATIVE_MEDIA_URL="../a&#39;s &amp; b.wav" />'),
  );
});

test("a tier with the same labels is up to date whoever made it, and a corrected one stays", async () => {
  const { document, text } = await marked(PLAIN);
  const same = onWords(document, ["", "P"], { annotator: "3PRO 9" });
  expect(await extended(document, [same])).toMatchObject({ changed: false, text });
  await expect(extended(document, [onWords(document, ["P", "P"])])).rejects.toThrow(/--replace/);
});

test("replacing a tier and putting it back leaves no trace", async () => {
  const first = await extended(await readEaf(PLAIN), [SYLLABLES]);
  const second = await extended(
    first.document,
    [
      newTier([
        [0.1, 0.25, ""],
        [0.25, 0.5, "P"],
      ]),
    ],
    { replace: true },
  );
  expect(ours(second)[1]).toEqual([0.25, 0.5, "P"]);
  expect((await extended(second.document, [SYLLABLES], { replace: true })).text).toBe(first.text);
});

test("the user's annotations under our tier stay attached, or the tier is not replaced", async () => {
  const old = {
    name: "prominence",
    parent: "words",
    refs: [
      ["a1", "P"],
      ["a2", ""],
      ["a3", ""],
    ],
  };
  const eaf = await readEaf(eafText([WORDS, old, { name: "why", parent: "prominence", refs: [["a6", "focus"]] }]));
  const result = await extended(eaf, [onWords(eaf)], { replace: true });
  expect(ours(result).map((unit) => unit[2])).toEqual(["", "", "P"]);
  expect(triples(tierNamed(result.document, "why").annotations)).toEqual([[0.6, 1, "focus"]]);
  await expect(extended(eaf, [SYLLABLES], { replace: true })).rejects.toThrow(/Tier "why" depends on/);
});

test("an annotation that refers to ours is protected even when its tier names no parent", async () => {
  const old = { name: "prominence", spans: [[0, 300, "P"]] };
  const eaf = await readEaf(eafText([old, { name: "why", refs: [["a1", "focus"]] }]));
  await expect(extended(eaf, [SYLLABLES], { replace: true })).rejects.toThrow(/Tier "why" depends on/);
});

test("any labels and times come back, to the millisecond", () => {
  const label = fc.string({ unit: fc.constantFrom(..."a <>&\"'\n\t]é😀") });
  const steps = fc.array(fc.tuple(fc.nat(500), fc.integer({ min: 1, max: 500 }), label), { maxLength: 8 });
  const property = async (list, name, base) => {
    let time = 0;
    const units = list.map(([gap, length, text]) => {
      time += gap + length;
      return [(time - length) / 1000, time / 1000, text];
    });
    const tier = newTier(units, { name: `new ${name}` });
    const before = await readEaf(base);
    const { document } = await extended(before, [tier]);
    expect(summaryOf(document).tiers).toEqual([
      ...summaryOf(before).tiers,
      { name: tier.name, kind: "interval", items: units },
    ]);
    expect((await extended(document, [tier])).changed).toBe(false);
  };
  const bases = fc.constantFrom(
    PLAIN,
    `\ufeff${PLAIN.replace(/\n */g, "")}`,
    "",
    "<ANNOTATION_DOCUMENT></ANNOTATION_DOCUMENT>",
  );
  return fc.assert(fc.asyncProperty(steps, label, bases, property), SEEDED);
});

testWith("xmllint", "shared")("the vocabulary is written in the file's own version, and once", async () => {
  for (const version of ["2.6", "2.7", "2.8", "3.0"]) {
    const first = await marked(eafText([WORDS], { version }));
    const more = [
      { ...SYLLABLES, name: "second" },
      onWords(first.document, ["0.1", "0.9"], { name: "score", vocabulary: undefined }),
    ];
    const { bytes, text } = await extended(first.document, more);
    expect(await schemaErrors(bytes), version).toEqual([]);
    expect(text.match(/<CV_ENTRY\w*/g)).toEqual([version < "2.8" ? "<CV_ENTRY" : "<CV_ENTRY_ML"]);
  }
  expect(await schemaErrors(Buffer.from(PLAIN.replace('"400"', '"0.4"')))).not.toEqual([]);
});

testWith("xmllint", "shared")(
  "every public EAF keeps its lines and its validity, and gains no hidden fault",
  async () => {
    for (const { file, bytes } of samples(/\.e[at]f$/)) {
      const eaf = await readEaf(bytes);
      const parent = eaf.tiers.findLast((tier) => tier.annotations.length > 0);
      const child = parent && newTier([], { name: "child", parent });
      const result = await extended(eaf, child ? [SYLLABLES, child] : [SYLLABLES]);
      expect(summaryOf(result.document).tiers.slice(0, eaf.tiers.length), file).toEqual(summaryOf(eaf).tiers);
      expect(await schemaErrors(result.bytes), file).toEqual(eaf.tiers.length > 0 ? await schemaErrors(bytes) : []);
      for (const name of child ? ["prominence", "child"] : ["prominence"])
        expect(hiddenFaults(result.text, name), file).toEqual([]);
      const lost = lostLines(bytes.toString(), result.text).filter(
        (line) => !/lastUsedAnnotationId|<TIME_ORDER ?\/>/.test(line),
      );
      expect(lost, file).toEqual([]);
    }
  },
);

const GRID = gridText(
  [
    [
      "words",
      [
        [1, 1.4004, "café"],
        [1.4004, 1.6, ""],
        [1.6, 2, "no\u0001ir"],
      ],
    ],
    ["words", [[1.5, "H*"]]],
  ],
  { start: 1, end: 2 },
);

async function eafFromGrid() {
  const from = await readGrid(GRID);
  const tiers = [
    newTier(
      [
        [1, 1.4004, "P"],
        [1.6, 2, ""],
      ],
      { parent: from.tiers[0] },
    ),
  ];
  return Buffer.from(await createAnnotation("eaf", { span: from, from, tiers, media: { ...AUDIO, timeOrigin: -1 } }));
}

test("an EAF made from a TextGrid that starts late has its tiers, on the audio's clock", async () => {
  const eaf = await readEaf(await eafFromGrid());
  expect(eaf.media).toEqual([AUDIO]);
  expect(eaf.tiers.map(({ name, parent, annotations }) => [name, parent, triples(annotations)])).toEqual([
    [
      "words",
      undefined,
      [
        [0, 0.4, "café"],
        [0.6, 1, "no\ufffdir"],
      ],
    ],
    ["words-2", undefined, [[0.5, 0.54, "H*"]]],
    [
      "prominence",
      "words",
      [
        [0, 0.4, "P"],
        [0.6, 1, ""],
      ],
    ],
  ]);
});

const gridWith = (label) => Buffer.from(gridText([["words", [[0, 3, label]]]]), "latin1");
const labelInEaf = async (bytes) => {
  const from = await readGrid(bytes);
  return (await readEaf(await createAnnotation("eaf", { span: from, from, tiers: [] }))).tiers[0].annotations[0].label;
};

test.each([
  ["größer", "größer"],
  ["\x93¿Qué creía ação?\x94 à l\x92été", "“¿Qué creía ação?” à l’été"],
  ["päätöstä", "päätöstä"],
  [String.raw`\sh\swr\:f r\ C:\\`, String.raw`ʃərː r\ C:\\`],
])("an EAF has the characters that Praat shows for %s", async (stored, shown) => {
  expect(await labelInEaf(gridWith(stored))).toBe(shown);
});

test.each([
  ["GBK", "\xce\xd2\xc3\xc7 \xc8\xa5"],
  ["Shift JIS", "\x93\xfa\x96\x7b \x82\xcd"],
  ["Windows-1251", "\xec\xfb \xe8\xe4\xb8\xec"],
  ["Windows-1250", "by\xb3a s\xb9"],
  ["MacRoman", "sch\x9an f\x9fr M\x8anner"],
])("a TextGrid in %s is not converted to nonsense", async (_, stored) => {
  await expect(labelInEaf(gridWith(stored))).rejects.toThrow(/encoding.*UTF-8/);
});

testWith("praat")("the trigraphs are Praat's own", async () => {
  const text = Object.keys(TRIGRAPHS)
    .map((code) => `\\${code}`)
    .join("\n");
  const folder = scratchFolder();
  writeFileSync(join(folder, "all.txt"), text);
  const shown = await runPraat(folder, 'writeInfo: backslashTrigraphsToUnicode$ (readFile$ ("all.txt"))');
  expect(withoutTrigraphs(text)).toBe(shown.trimEnd());
});

testWith("xmllint", "shared")("new EAFs are valid", async () => {
  const alone = await createAnnotation("eaf", { span: { start: 0, end: 1 }, tiers: [SYLLABLES], media: AUDIO });
  for (const bytes of [alone, await eafFromGrid()].map((content) => Buffer.from(content))) {
    expect(await schemaErrors(bytes)).toEqual([]);
    expect(hiddenFaults(bytes.toString(), "prominence")).toEqual([]);
  }
});

testWith("praat")("a TextGrid made from an EAF with a time origin lines up with the sound in Praat", async () => {
  const header = '<MEDIA_DESCRIPTOR MEDIA_URL="a.wav" MIME_TYPE="audio/x-wav" TIME_ORIGIN="200"/>';
  const from = await readEaf(eafText([WORDS], { header }));
  const converted = await createAnnotation("textgrid", {
    span: { start: -0.2, end: 1.3 },
    from,
    tiers: [onWords(from)],
  });
  const alone = await createAnnotation("textgrid", { span: { start: 0, end: 0.5 }, tiers: [SYLLABLES] });
  const [grid, bare] = await readByPraat([converted, alone]);
  const row = (...labels) => [
    [0, 0.2, ""],
    [0.2, 0.6, labels[0]],
    [0.6, 0.8, labels[1]],
    [0.8, 1.2, labels[2]],
    [1.2, 1.5, ""],
  ];
  expect(grid.tiers.map(({ items }) => items)).toEqual([row("café", "#", "noir"), row("", "", "P")]);
  expect(bare.tiers[0].items).toEqual([
    [0, 0.1, ""],
    [0.1, 0.25, "P"],
    [0.25, 0.5, ""],
  ]);
  expect(findSpeakers(await readGrid(converted))[0].words).toHaveLength(2);
});
