import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder, testWith } from "../support/environment.js";
import {
  extended,
  gridText,
  lostLines,
  newTier,
  readByPraat,
  readGrid,
  runPraat,
  SEEDED,
  samples,
  summaryOf,
  triples,
} from "./support.js";

const WORDS = [
  [0, 0.5, "sil"],
  [0.5, 1, "sp"],
  [1, 2, "café"],
  [2, 3, "noir"],
];
const MARKS = [
  [0, 1, ""],
  [1, 2, "P"],
  [2, 3, ""],
];
const CORRECTED = [
  [0, 2, ""],
  [2, 3, "P"],
];
const OURS = newTier([[1, 2, "P"]]);
const LAYOUTS = ["long", "short", "chronological"];
const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a mark and CRLF": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "Latin-1 and CR": (text) => Buffer.from(text.replaceAll("\n", "\r"), "latin1"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
};
const BEFORE = gridText([["words", WORDS]]);
const lastItems = ({ document }) => triples(document.tiers.at(-1).annotations);

test.each(["long", "short"].flatMap((layout) => Object.keys(ENCODINGS).map((encoding) => [layout, encoding])))(
  "a %s TextGrid in %s comes back as if it had been written with the new tier",
  async (layout, encoding) => {
    const file = (tiers) => ENCODINGS[encoding](gridText(tiers, { layout }));
    const { bytes } = await extended(await readGrid(file([["words", WORDS]])), [{ ...OURS, name: "Zoé - prominence" }]);
    expect(bytes).toEqual(
      file([
        ["words", WORDS],
        ["Zoé - prominence", MARKS],
      ]),
    );
  },
);

test("a file indented with tabs gets a tier indented with tabs", async () => {
  const { text } = await extended(await readGrid(BEFORE.replaceAll("    ", "\t")), [OURS]);
  expect(text).toBe(
    gridText([
      ["words", WORDS],
      ["prominence", MARKS],
    ]).replaceAll("    ", "\t"),
  );
});

test("a gzipped file stays gzipped", async () => {
  const { bytes } = await extended(await readGrid(gzipSync(BEFORE)), [OURS]);
  expect(gunzipSync(bytes).toString()).toBe(
    gridText([
      ["words", WORDS],
      ["prominence", MARKS],
    ]),
  );
});

test("a chronological file stays in time order", async () => {
  const before = gridText([["words", WORDS]], { layout: "chronological" });
  const { text } = await extended(await readGrid(before), [OURS]);
  expect(text.match(/^[12] [\d.]+/gm)).toEqual(["1 0", "2 0", "1 0.5", "1 1", "2 1", "1 2", "2 2"]);
  expect(lostLines(before, text)).toEqual(["1   ! Number of tiers."]);
});

const ODD_FILES = {
  "no final newline": BEFORE.trimEnd(),
  "a comment on the last line": `${BEFORE.trimEnd()} ! checked 3 times`,
  "comments and blank lines at the end": `${BEFORE}! "to do": 2\n\n\n`,
  "more intervals than it counts": BEFORE.replace("size = 4", "size = 3"),
  "more tiers than it counts": gridText([
    ["words", WORDS],
    ["old", MARKS],
  ]).replace("size = 2", "size = 1"),
  "no tiers": gridText([]),
};

test.each(Object.entries(ODD_FILES))("a file with %s keeps every line but the count", async (_, before) => {
  const grid = await readGrid(before);
  const result = await extended(grid, [OURS]);
  expect(lostLines(before, result.text)).toEqual([`size = ${grid.tiers.length} `]);
  expect(summaryOf(result.document).tiers).toEqual([
    ...summaryOf(grid).tiers,
    { name: "prominence", kind: "interval", items: MARKS },
  ]);
});

test("the new tier has all the boundaries of the word tier, those between pauses too", async () => {
  const grid = await readGrid(BEFORE);
  const result = await extended(grid, [{ ...OURS, parent: grid.tiers[0] }]);
  expect(lastItems(result)).toEqual([
    [0, 0.5, ""],
    [0.5, 1, ""],
    [1, 2, "P"],
    [2, 3, ""],
  ]);
});

test("units that overlap, have no length or lie outside the domain become intervals that Praat can edit", async () => {
  const units = [
    [-1, 0.5, "P"],
    [1, 1, "P"],
    [1, 2.2, "p"],
    [2, 3.01, "P"],
    [3.01, 3.02, "P"],
  ];
  const result = await extended(await readGrid(BEFORE), [newTier(units)]);
  expect(lastItems(result)).toEqual([
    [0, 0.5, "P"],
    [0.5, 1, ""],
    [1, 2, "p"],
    [2, 3, "P"],
  ]);
});

test("a name that an 8-bit file cannot hold is refused, while an ASCII file takes it as UTF-8", async () => {
  const tier = { ...OURS, name: "ударение" };
  await expect(extended(await readGrid(Buffer.from(BEFORE, "latin1")), [tier])).rejects.toThrow(/has no "у".*UTF-8/);
  expect((await extended(await readGrid(BEFORE.replace("é", "e")), [tier])).text).toContain('"ударение"');
});

test.each(LAYOUTS)(
  "in a %s file, an equal tier is up to date, and one that differs needs leave to go",
  async (layout) => {
    const tiers = (marks) => [
      ["words", WORDS],
      ["prominence", marks],
      ["notes", [[1.5, "mine"]]],
    ];
    const current = gridText(tiers(MARKS), { layout });
    expect(await extended(await readGrid(current), [OURS])).toMatchObject({ changed: false, text: current });
    const corrected = await readGrid(gridText(tiers(CORRECTED), { layout }));
    await expect(extended(corrected, [OURS])).rejects.toThrow(/corrected by hand.*--replace/);
    const replaced = await extended(corrected, [OURS], { replace: true });
    expect(summaryOf(replaced.document)).toEqual(summaryOf(await readGrid(current)));
    if (layout !== "chronological") expect(replaced.text).toBe(current);
  },
);

test.each([
  ["the words", "words", WORDS],
  ["sentences", "Mary", [[0, 3, "so it goes"]]],
  ["points", "prominence", [[1, "P"]]],
])("a tier of %s is not ours to replace", async (_, name, items) => {
  const grid = await readGrid(gridText([[name, items]]));
  await expect(extended(grid, [{ ...OURS, name }], { replace: true })).rejects.toThrow(/never replaced/);
});

const label = fc.string({ unit: fc.constantFrom(...'a1 "!<\né=ə😀') });
const items = fc
  .uniqueArray(fc.double({ min: 1e-9, max: 3, maxExcluded: true, noNaN: true }), { maxLength: 6 })
  .map((times) => [0, ...times.sort((a, b) => a - b), 3])
  .chain((times) => fc.tuple(...times.slice(1).map((end, i) => label.map((text) => [times[i], end, text]))));

test("any tiers come back from any layout and encoding, and adding them twice changes nothing", () => {
  const encodings = fc.constantFrom(...Object.keys(ENCODINGS).filter((name) => name.startsWith("UTF")));
  const property = async (old, added, name, layout, encoding) => {
    const tier = newTier(added, { name: `new ${name}` });
    const result = await extended(await readGrid(ENCODINGS[encoding](gridText(old, { layout }))), [tier]);
    const found = result.document.tiers.map((read) => [read.name, triples(read.annotations)]);
    expect(found).toEqual([...old, [tier.name, added]]);
    expect((await extended(result.document, [tier])).changed).toBe(false);
  };
  const tiers = fc.array(fc.tuple(label, items), { maxLength: 11 });
  return fc.assert(fc.asyncProperty(tiers, items, label, fc.constantFrom(...LAYOUTS), encodings, property), SEEDED);
});

async function expectPraatToFindOldAndNew(files) {
  const results = [];
  for (const bytes of files) {
    const grid = await readGrid(bytes);
    const middle = (grid.start + grid.end) / 2;
    const add = (document, mark) =>
      extended(document, [newTier([[grid.start, middle, mark]], { name: 'new "é"' })], { replace: true });
    results.push(await add((await add(grid, "p")).document, "P"));
  }
  const [before, after] = [await readByPraat(files), await readByPraat(results.map(({ bytes }) => bytes))];
  for (const [i, { domain, tiers }] of before.entries()) {
    const middle = (domain[0] + domain[1]) / 2;
    const added = {
      name: 'new "é"',
      kind: "interval",
      items: [
        [domain[0], middle, "P"],
        [middle, domain[1], ""],
      ],
    };
    expect(after[i]).toEqual({ domain, tiers: [...tiers, added] });
  }
}

testWith("praat")("Praat finds the old tiers and the new one in files with odd endings", () =>
  expectPraatToFindOldAndNew(Object.values(ODD_FILES).map((text) => Buffer.from(text))),
);

testWith("praat", "shared")(
  "Praat finds the old tiers unchanged in every public TextGrid, and the new one after them",
  () =>
    expectPraatToFindOldAndNew(
      samples(/\.TextGrid$/)
        .filter(({ verdict }) => verdict.includes("opens"))
        .map(({ bytes }) => bytes),
    ),
);

testWith("praat")("a file that Praat saved is extended to the very bytes that Praat would save", async () => {
  const folder = scratchFolder();
  const words = [
    "words",
    [
      [0, 0.00001234, ""],
      [0.00001234, 3, "ə😀"],
    ],
  ];
  writeFileSync(join(folder, "before"), gridText([words]));
  writeFileSync(join(folder, "after"), gridText([words, ["é😀", MARKS]]));
  const forms = ["text", "short text", "binary"];
  const resave = (name) => [
    `Read from file: "${name}"`,
    ...forms.map((form) => `Save as ${form} file: "${name} ${form}"`),
  ];
  await runPraat(folder, [...resave("before"), ...resave("after")].join("\n"));
  for (const form of forms) {
    const grid = await readGrid(readFileSync(join(folder, `before ${form}`)));
    expect(triples(grid.tiers[0].annotations)).toEqual(words[1]);
    const { bytes } = await extended(grid, [{ ...OURS, name: "é😀" }]);
    expect(bytes, form).toEqual(readFileSync(join(folder, `after ${form}`)));
  }
});

testWith("praat")(
  "Praat finds a new point tier in every layout, with one point at a time and none outside",
  async () => {
    const items = [[0, 3, "word"]];
    const folder = scratchFolder();
    await runPraat(folder, 'Create TextGrid: 0, 3, "words", ""\nSave as binary file: "binary"');
    const files = ["long", "short", "chronological"].map((layout) => gridText([["words", items]], { layout }));
    const accents = newTier(
      [0.5, 0.5, 2.25, 3.5].map((time) => [time, time, "P"]),
      { name: "accents", kind: "point" },
    );
    const results = [];
    for (const file of [...files, readFileSync(join(folder, "binary"))]) {
      const first = await extended(await readGrid(file), [{ ...accents, intervals: accents.intervals.slice(2) }]);
      const { bytes, document } = await extended(first.document, [accents], { replace: true });
      expect((await extended(document, [accents])).changed).toBe(false);
      results.push(bytes);
    }
    const points = [0.5, 2.25].map((time) => [time, time, "P"]);
    expect((await readByPraat(results)).map(({ tiers }) => tiers[1])).toEqual(
      Array(4).fill({ name: "accents", kind: "point", items: points }),
    );
  },
);
