import { expect, test } from "vitest";
import { readMediaLinks } from "../../src/annotation/document.js";
import { InputError } from "../../src/common/errors.js";
import { testWith } from "../support/environment.js";
import { eafText, readEaf, samples, summaryOf, tierNamed, triples } from "./support.js";

const SENTENCE = { name: "text", participant: "A", spans: [[0, 1000, "un café <noir> & fort"]] };
const PLAIN = eafText([SENTENCE]);
const declared = (encoding) => PLAIN.replace("UTF-8", encoding);

async function wordsOf(tiers) {
  const { annotations } = tierNamed(await readEaf(eafText(tiers)), "words");
  return annotations.map(({ start, end, label, interpolated = false }) => [start, end, label, interpolated]);
}

test.each([
  ["a byte order mark", `\ufeff${PLAIN}`],
  ["UTF-16", Buffer.from(`\ufeff${declared("UTF-16")}`, "utf16le")],
  ["declared Latin-1", Buffer.from(declared("ISO-8859-1"), "latin1")],
  ["no declaration", PLAIN.replace(/.*\n/, "")],
  ["one line", PLAIN.replace(/\n */g, "")],
  ["a space before />", PLAIN.replaceAll("/>", " />")],
  ["single quotes and spaces around =", PLAIN.replace(/([A-Z\d])="([^"]*)"/g, "$1 = '$2'")],
  ["CDATA and comments", PLAIN.replace("café", "<![CDATA[ca]]><!-- <TIER> -->f&#xe9;")],
  ["times with a decimal point", PLAIN.replace('"1000"', '"1000.0"')],
  ["no version or date", PLAIN.replace(/ AUTHOR[^>]*/, "")],
])("an EAF with %s gives the same tiers", async (_, content) => {
  expect(summaryOf(await readEaf(content))).toEqual({
    domain: [0, 1],
    tiers: [{ name: "text", kind: "interval", items: [[0, 1, "un café <noir> & fort"]] }],
  });
});

test("a symbolic subdivision gets equal parts in the order of its chain, marked as interpolated", async () => {
  const words = {
    name: "words",
    parent: "text",
    refs: [
      ["a1", "c", "a4"],
      ["a1", "a"],
      ["a1", "b", "a3"],
    ],
  };
  expect(await wordsOf([SENTENCE, words])).toEqual([
    [0, 0.333, "a", true],
    [0.333, 0.666, "b", true],
    [0.666, 1, "c", true],
  ]);
});

test("times pass down through tiers that have none, wherever those stand in the file", async () => {
  const words = {
    name: "words",
    parent: "copy",
    refs: [
      ["a3", "a"],
      ["a3", "b", "a1"],
    ],
  };
  const copy = { name: "copy", parent: "text", refs: [["a4", "a b"]] };
  expect(await wordsOf([words, copy, SENTENCE])).toEqual([
    [0, 0.5, "a", true],
    [0.5, 1, "b", true],
  ]);
});

test("slots without a time are spread along their chain, and only their annotations are interpolated", async () => {
  const spans = [
    ["y", 1000, "d"],
    [0, 100, "a"],
    [100, "x", "b"],
    ["x", "y", "c"],
  ];
  expect(await wordsOf([SENTENCE, { name: "words", parent: "text", spans }])).toEqual([
    [0, 0.1, "a", false],
    [0.1, 0.4, "b", true],
    [0.4, 0.7, "c", true],
    [0.7, 1, "d", true],
  ]);
});

test("slots without a time or a chain are placed by their order in the file", async () => {
  const spans = [
    [0, "x", "a"],
    ["y", 900, "b"],
  ];
  expect(await wordsOf([{ name: "words", spans }])).toEqual([
    [0, 0.3, "a", true],
    [0.6, 0.9, "b", true],
  ]);
});

test("tiers that share a name are merged, as in ELAN", async () => {
  const { tiers } = await readEaf(
    eafText([
      { name: "t", spans: [[1000, 2000, "b"]] },
      { name: "t", spans: [[0, 1000, "a"]] },
    ]),
  );
  expect(tiers.map((tier) => triples(tier.annotations))).toEqual([
    [
      [0, 1, "a"],
      [1, 2, "b"],
    ],
  ]);
});

test("media are read with their time origin, from the header alone if need be", async () => {
  const header = `<MEDIA_DESCRIPTOR MEDIA_URL="file:///D:/a &amp; b.wav" RELATIVE_MEDIA_URL="./a.wav"
    MIME_TYPE="audio/x-wav" EXTRACTED_FROM="file:///D:/a.mp4" TIME_ORIGIN="1500"/>`;
  const spans = Array.from({ length: 100 }, (_, i) => [i, i + 1, "a"]);
  const text = eafText([{ name: "t", spans }], { header });
  const media = [
    {
      url: "file:///D:/a & b.wav",
      relativeUrl: "./a.wav",
      mimeType: "audio/x-wav",
      extractedFrom: "file:///D:/a.mp4",
      timeOrigin: 1.5,
    },
  ];
  expect((await readEaf(text)).media).toEqual(media);
  expect(await readMediaLinks(Buffer.from(text.slice(0, -100)))).toEqual(media);
});

test.each([
  ["is cut short", PLAIN.slice(0, -30), /^Line \d+: the XML is broken/],
  ["has a raw ampersand", PLAIN.replace("&#38;", "&"), /^Line 11: the XML is broken/],
  ["is other XML", "<html><body/></html>", /not an ELAN file/],
  ["is not in its declared encoding", Buffer.from(PLAIN, "latin1"), /should be in UTF-8/],
  ["declares an unknown encoding", declared("EBCDIC-1"), /EBCDIC-1, is not supported/],
  ["has a time that is no number", PLAIN.replace('"1000"', '"1,000"'), /"1,000" is not a time/],
  ["uses a missing slot", PLAIN.replace('REF2="ts2"', 'REF2="ts9"'), /a1 uses the time slot "ts9"/],
  ["refers to a missing annotation", eafText([{ name: "t", refs: [["a7", "x"]] }]), /"a7", which does not exist/],
  [
    "refers in a circle",
    eafText([
      {
        name: "t",
        refs: [
          ["a2", "x"],
          ["a1", "y"],
        ],
      },
    ]),
    /depends on itself/,
  ],
  ["nests without end", "<a>".repeat(1000), /nested over 64 deep/],
  [
    "defines its own entities",
    PLAIN.replace("?>", '?><!DOCTYPE a [<!ENTITY e SYSTEM "e.txt">]>').replace("fort", "&e;"),
    /entity/,
  ],
])("an EAF that %s is refused with the cause", async (_, content, message) => {
  const error = await readEaf(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

testWith("shared")("every public EAF has the tiers and annotations that ELAN counts", async () => {
  const all = samples(/\.e[at]f$/);
  expect(all.length).toBeGreaterThan(30);
  for (const { file, bytes, elan } of all) {
    const { tiers } = await readEaf(bytes);
    const count = tiers.reduce((sum, tier) => sum + tier.annotations.length, 0);
    expect(elan, file).toContain(`(${tiers.length} tiers, ${count} annotations)`);
  }
});

test("ELAN's own spelling reads like any other, and a commented annotation is not read", async () => {
  const spans = [
    [0, 500, "a > b"],
    [500, 900, ""],
    [900, 1000, "😀 two\nlines"],
    [1000, 1200, "R&D"],
    [1200, 1300, " z "],
  ];
  const text = eafText([{ name: "words", spans }]);
  const { tiers } = await readEaf(text);
  expect(tiers[0].annotations.map(({ label }) => label)).toEqual(spans.map(([, , label]) => label));
  expect((await readEaf(text.replaceAll('"', "'"))).tiers).toEqual(tiers);
  const [first] = /<ANNOTATION>.*?<\/ANNOTATION>/s.exec(text);
  expect((await readEaf(text.replace(first, `${first}<!-- <b> ${first} -->`))).tiers).toEqual(tiers);
});
