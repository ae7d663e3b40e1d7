import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isPauseLabel } from "../../src/annotation/labels.js";
import { findSpeakers, newTierName, undecided } from "../../src/annotation/speakers.js";
import { SHARED, testWith } from "../support/environment.js";
import { eafText, gridText, readEaf, readGrid, triples } from "./support.js";

/** Labels one after another, of uneven length. */
function run(labels, { from = 0, pace = 0.3 } = {}) {
  const boundary = (i) => Number((from + pace * (i + (i % 3) / 10)).toFixed(3));
  return labels.split(" ").map((label, i) => [boundary(i), boundary(i + 1), label]);
}
const inMs = (items) => items.map(([start, end, label]) => [Math.round(start * 1000), Math.round(end * 1000), label]);
const relabelled = (items, label) => items.map(([start, end], i) => [start, end, label(i)]);

const WORDS = run("the old ferry left before dawn");
const REPLY = run("nobody told the captain", { from: 4 });
const PHONES = run("DH AH0 OW1 L D F EH1 R IY0 L EH1 F T B IH0 F AO1 R D AO1 N", { pace: 0.085 });
const SYLLABLES = run("@ old fe rri left bi for dOn", { pace: 0.22 });
const SENTENCES = [
  [0, 1.8, "the old ferry left before dawn"],
  [6, 8, "it came back at noon"],
];
const TRANSLATED = relabelled(SENTENCES, () => "das ist ein anderer Satz");
const ANSWER = [[4, 5.2, "nobody told the captain"]];

const inGrid = async (tiers, options) => findSpeakers(await readGrid(gridText(tiers, { end: 9 })), options);
const inEaf = async (tiers, options) => findSpeakers(await readEaf(eafText(tiers)), options);
const tierNames = (speakers) => speakers.map(({ tier }) => tier.name);
const newNames = (speakers) => speakers.map((speaker) => newTierName(speaker, "prominence", speakers));
const labelsOf = (items) => items.map(({ label }) => label).join(" ");

test.each([
  ["MFA", "words", "phones", "<eps> <unk> [laughter] sil"],
  ["FAVE", "word", "phone", "sp {NS} {LG} SP"],
  ["WebMAUS", "ORT-MAU", "MAU", "<p:> <usb>"],
  ["SPPAS", "TokensAlign", "PhonAlign", "# + * @ dummy noise laugh"],
  ["EasyAlign", "words", "phones", "_ *"],
  ["Festival", "word", "segment", "pau pau ssil brth h#"],
  ["Julius and Sphinx", "words", "phones", "silB silE ++NOISE++ _pause_ [SIL] [*] [ruído]"],
  ["DoReCo", "wd", "ph", "<p:> <<fp>uh> <<fs>th> <<ui>> **** <<wip>>"],
  ["CHAT", "words", "phones", "&-uh &+fr &=laughs xxx yyy (..) [/] +... 0the"],
  ["GAT", "Wörter", "Laute", "(-) (2.0) °h hh° ((lacht)) (xxx) (unverständlich) .hhh"],
  ["a recogniser", "words", "phones", "Pause pause %uh (laughs) [BLANK_AUDIO] ♪ |"],
  ["a German phonetician", "WÖRTER", "Laute", "<SIL> {pause} (0.3) ..."],
  ["Buckeye", "words", "phones", "VOCNOISE IVER IVER (h) pause0.3 (phone_rings)"],
  ["HTK", "words_hand", "phones", "!NULL SENT-END br br"],
  ["a Russian one", "Слова", "segments", "-"],
  ["someone who named no tier", "1", "2", "sil"],
])("the words of %s are found without their pauses", async (_, words, phones, pauses) => {
  const speakers = await inGrid([
    [phones, PHONES],
    [words, [...WORDS, ...run(pauses, { from: 2 })]],
  ]);
  expect(tierNames(speakers)).toEqual([words]);
  expect(triples(speakers[0].words)).toEqual(WORDS);
  expect(speakers[0]).not.toHaveProperty("utterances");
  expect(newNames(speakers)).toEqual(["prominence"]);
});

test("words that look like pause labels are words", async () => {
  const text = "noise laugh pause silly ((MAYBE)) 4 [ˈkaː]";
  expect(labelsOf((await inGrid([["words", run(text)]]))[0].words)).toBe(text);
  expect(["", " ", " sp ", "<p:>", "#"].every(isPauseLabel)).toBe(true);
});

test.each([
  ["a Portuguese stick", run("o pau caiu", { from: 0.5 })],
  [
    "a pause that is talked about",
    [...run("pause here"), ...run("then", { from: 2 }), ...run("pause again", { from: 4 })],
  ],
  ["withheld text", run("xxx xxx xxx xxx")],
  ["DoReCo's foreign and prolonged words", run("la <<fm>radio> <<pr>vieja>")],
  ["SAMPA", run("{nd D@ %Eks")],
])("%s is no pause", async (_, items) => {
  expect(triples((await inGrid([["words", items]]))[0].words)).toEqual(items);
});

test.each([
  ["uh the um ferry euh", "uh um euh"],
  ["um barco que hmm saiu", "hmm"],
  ["er kam und ähm ging um acht", "ähm"],
])("the fillers in %j are %j", async (text, expected) => {
  const [{ words, fillers }] = await inGrid([["words", run(text)]]);
  expect([labelsOf(words), labelsOf([...fillers])]).toEqual([text, expected]);
});

test.each([
  ["Segmentation", "silence silence silence"],
  ["x", "Lücke Lücke Lücke"],
  ["x", "short_pause long_pause sounding"],
  ["ANN [nv]", "waves leaves returns"],
  ["RightHand", "wave circle lift"],
  ["RH", "preparation stroke retraction"],
  ["x", "laughs coughs nods"],
  ["length", "0,35 1,2 0,8"],
  ["length", "350ms 1200ms 800ms"],
  ["id", "item01 item02 item03"],
])("a tier %s of %s is no speaker", async (name, labels) => {
  const other = { name, spans: inMs(run(labels, { from: 2.5, pace: 0.8 })) };
  expect(tierNames(await inEaf([{ name: "transcription", spans: inMs(SENTENCES) }, other]))).toEqual(["transcription"]);
});

test("short clauses without spaces are sentences, and Japanese words with their particles are words", async () => {
  const clauses = await inGrid([["sentences", run("我喜欢你 我们回家 她不知道 这个很好", { pace: 0.7 })]]);
  expect(labelsOf(clauses[0].passages[0].tokens)).toBe("我 喜欢 你");
  expect((await inGrid([["x", run("学校に 友達と 行きました", { pace: 0.5 })]]))[0].words).toHaveLength(3);
});

test("numbered utterances are segments with no text to align, unless a tier under them has it", async () => {
  const ref = { name: "ref", spans: inMs(relabelled(SENTENCES, (i) => `story.00${i}`)) };
  const [alone] = await inEaf([ref]);
  expect([alone.passages, alone.utterances.length]).toEqual([undefined, 2]);
  const text = { name: "Nafsan", parent: "ref", refs: SENTENCES.map(([, , label], i) => [`a${i + 1}`, label]) };
  expect(tierNames(await inEaf([ref, text]))).toEqual(["Nafsan"]);
});

test("a tier that only listening can tell from the transcription is its rival", async () => {
  const [speaker, another] = await inGrid([
    ["Deutsch", TRANSLATED],
    ["English", SENTENCES],
    ["translation", TRANSLATED],
  ]);
  expect([speaker.tier.name, speaker.isGuess, tierNames(speaker.rivals), another]).toEqual([
    "Deutsch",
    true,
    ["English"],
    undefined,
  ]);
  expect(speaker.rivals[0].passages).toHaveLength(2);
});

test("timed words know the sentences around them", async () => {
  const [{ sentences, rivals }] = await inGrid([
    ["words", WORDS],
    ["sentences", SENTENCES],
  ]);
  expect([triples(sentences), rivals]).toEqual([SENTENCES, []]);
});

test.each([
  ["A - words", "B - words", ["A", "B"], ["A - prominence", "B - prominence"]],
  ["words@A", "words@B", ["A", "B"], ["prominence@A", "prominence@B"]],
  ["anna_words", "bob_words", ["anna", "bob"], ["anna_prominence", "bob_prominence"]],
  ["Mas - word", "a@b - c - word", ["Mas", "a@b - c"], ["Mas - prominence", "a@b - c - prominence"]],
  ["Mary", "John", ["Mary", "John"], ["Mary - prominence", "John - prominence"]],
])("%s and %s are two speakers", async (first, second, names, tiers) => {
  const speakers = await inGrid([
    [first, WORDS],
    [second, REPLY],
  ]);
  expect(speakers.map(({ name }) => name)).toEqual(names);
  expect(newNames(speakers)).toEqual(tiers);
});

test("speakers who talk at once each keep their own words and phones", async () => {
  const speakers = await inGrid([
    ["A - phones", PHONES],
    ["A - words", WORDS],
    ["B - words", WORDS],
  ]);
  expect(speakers.map(({ name, phones }) => [name, phones?.length])).toEqual([
    ["A", PHONES.length],
    ["B", undefined],
  ]);
});

test("a listener who only says a word inside the other's turn does not displace the talker", async () => {
  expect(
    tierNames(
      await inGrid([
        ["Mary", SENTENCES],
        [
          "John",
          [
            [1, 1.3, "yeah"],
            [7, 7.3, "right"],
          ],
        ],
      ]),
    ),
  ).toEqual(["Mary", "John"]);
});

test("syllables go with the words, but ratings of syllables do not", async () => {
  const [{ syllables }] = await inGrid([
    ["words", WORDS],
    ["gold-syllables", relabelled(SYLLABLES, () => "0")],
    ["my syll", SYLLABLES],
  ]);
  expect(triples(syllables)).toEqual(SYLLABLES);
});

test("glosses, transcriptions in sounds, remarks and our own tiers are nobody's words", async () => {
  const marks = relabelled(WORDS, (i) => (i % 2 ? "P" : ""));
  const others = ["word gloss", "KAN-MAU", "POS"].map((name) => [name, relabelled(WORDS, (i) => `other${i}`)]);
  const own = [
    ["prominence", marks],
    ["A - prominence-score", relabelled(WORDS, () => "0.5")],
    ["key words", marks],
    ["accent", run("maybe unsure check")],
  ];
  expect(await inGrid([...others, ...own, ["phones", PHONES]], { outputTier: "accent" })).toEqual([]);
  expect(tierNames(await inGrid([...others, ...own, ["style", ANSWER], ["words", WORDS]]))).toEqual(["words"]);
});

test("two word tiers for one voice are listed, and either can be chosen", async () => {
  const tiers = [
    ["words", WORDS],
    ["phones", PHONES],
    ["words", run("the old ferry left", { pace: 0.45 })],
  ];
  const grid = await readGrid(gridText(tiers, { end: 9 }));
  const [speaker] = findSpeakers(grid);
  expect(speaker.rivals).toMatchObject([{ isTied: true, tier: grid.tiers[2] }]);
  expect(undecided([speaker, ...speaker.rivals], grid).message).toMatch(/1 "words", 3 "words".*--tier/);
  await expect(inGrid(tiers, { tier: ["words"] })).rejects.toThrow(/Give the number/);
  expect((await inGrid(tiers, { tier: ["3"] }))[0].words).toHaveLength(4);
});

test("--tier takes any units, any letter case and a name without its affixes, and lists the tiers on a miss", async () => {
  const tiers = [
    ["A - words", WORDS],
    ["B - words", REPLY],
    ["syll", SYLLABLES],
    ["tones", [[1, "H*"]]],
  ];
  expect(triples((await inGrid(tiers, { tier: ["SYLL"] }))[0].words)).toEqual(SYLLABLES);
  expect(tierNames(await inGrid(tiers, { tier: ["words"] }))).toEqual(["A - words", "B - words"]);
  await expect(inGrid(tiers, { tier: ["wrods"] })).rejects.toThrow(/no tier "wrods".*1 "A - words", 2 "B - words"/);
  await expect(inGrid(tiers, { tier: ["tones"] })).rejects.toThrow(/holds points/);
});

test("two tiers of one speaker get different new names", async () => {
  const speakers = await inGrid(
    [
      ["words", WORDS],
      ["syll", SYLLABLES],
    ],
    { tier: ["words", "syll"] },
  );
  expect(newNames(speakers)).toEqual(["words - prominence", "syll - prominence"]);
});

test.each([
  ["words", SENTENCES],
  [
    "phrases",
    [
      [0, 0.8, "good morning"],
      [2, 2.7, "thank you"],
    ],
  ],
  ["词", [[0, 2.5, "我们明天早上一起去学校看老师"]]],
])("sentences on a tier called %s are not words, even by name", async (name, items) => {
  for (const options of [{}, { tier: [name] }]) {
    const [speaker] = await inGrid([[name, items]], options);
    expect(speaker.words).toBeUndefined();
    expect(triples(speaker.utterances)).toEqual(items);
    expect(speaker.passages.map(({ annotation }) => annotation)).toEqual(speaker.utterances);
  }
});

test("a few short words in one interval are a word, while a stray sentence is left out with a note", async () => {
  const items = [[0, 0.6, "en dat is de"], ...run("oude veerboot naar huis", { from: 0.6 }), SENTENCES[1]];
  const [{ words, notes }] = await inGrid([["words", items]]);
  expect(triples(words)).toEqual(items.slice(0, -1));
  expect(notes.join()).toMatch(/first at 6 s/);
});

test("--utterance-tier finds each speaker's own", async () => {
  const tiers = [
    ["A - words", WORDS],
    ["B - words", REPLY],
    ["B - turns", ANSWER],
    ["A - turns", SENTENCES],
  ];
  const speakers = await inGrid(tiers, { utteranceTier: "turns" });
  expect(speakers.map(({ utterances }) => triples(utterances))).toEqual([SENTENCES, ANSWER]);
});

test("in an EAF, timed words take their parent as utterances, and a speaker with only sentences keeps those", async () => {
  const speakers = await inEaf([
    { name: "Anna", participant: "Anna", spans: inMs(SENTENCES) },
    { name: "aligned", parent: "Anna", spans: inMs(WORDS) },
    { name: "Bob", participant: "Bob", spans: inMs(ANSWER) },
  ]);
  expect(speakers.map(({ name, words, utterances }) => [name, words?.length, utterances.length])).toEqual([
    ["Anna", 6, 2],
    ["Bob", undefined, 1],
  ]);
  expect(newNames(speakers)).toEqual(["prominence@Anna", "prominence@Bob"]);
});

test("a participant and an affix may be the same person", async () => {
  const tiers = [
    { name: "text@A", participant: "Anna", spans: inMs(SENTENCES) },
    { name: "words@A", spans: inMs(WORDS) },
  ];
  expect(tierNames(await inEaf(tiers))).toEqual(["words@A"]);
});

test("interpolated words are passages to align in their sentences", async () => {
  const words = {
    name: "words",
    parent: "text",
    refs: [
      ["a1", "the"],
      ["a1", "ferry", "a3"],
    ],
  };
  const [speaker, another] = await inEaf([{ name: "text", spans: inMs(SENTENCES) }, words]);
  expect([speaker.words, another]).toEqual([undefined, undefined]);
  expect(triples(speaker.utterances)).toEqual(SENTENCES);
  expect(speaker.passages).toMatchObject([
    { span: { start: 0, end: 1.8 }, tokens: speaker.tier.annotations.map((annotation) => ({ annotation })) },
  ]);
  expect(speaker.notes.join()).toMatch(/no words for 1 of the sentences, the first at 6 s/);
});

test("words that an export from ELAN spread evenly are interpolated too, unlike words of one length throughout", async () => {
  const even = (from, step) =>
    ["one", "two", "three", "four", "five"].map((word, i) => [from + i * step, from + (i + 1) * step, word]);
  const [exported] = await inGrid([["words", [...even(0, 0.25), ...even(4, 0.5)]]]);
  expect(triples(exported.utterances).map(([start, end]) => [start, end])).toEqual([
    [0, 1.25],
    [4, 6.5],
  ]);
  expect((await inGrid([["words", [...even(0, 0.25), ...even(4, 0.25)]]]))[0].words).toHaveLength(10);
});

test.each([
  [{ name: "Deutsch", parent: "Anna", refs: [["a1", "ein ganz anderer Satz"]] }],
  [{ name: "Deutsch", spans: inMs(TRANSLATED) }],
  [{ name: "Deutsch", participant: "Interpreter", spans: inMs(TRANSLATED) }],
  [{ name: "free translation", participant: "B", spans: inMs(ANSWER) }],
  [{ name: "ft@A", spans: inMs(TRANSLATED) }],
])("a translation is no second voice: %j", async (translation) => {
  expect(tierNames(await inEaf([{ name: "Anna", participant: "A", spans: inMs(SENTENCES) }, translation]))).toEqual([
    "Anna",
  ]);
});

testWith("shared")("in all the labelled speech, the words are exactly the labelled intervals of `words`", async () => {
  const files = readdirSync(join(SHARED, "speech"), { recursive: true }).filter((file) => file.endsWith(".TextGrid"));
  expect(files.length).toBeGreaterThan(900);
  for (const file of files) {
    const grid = await readGrid(readFileSync(join(SHARED, "speech", file)));
    const expected = grid.tiers.find(({ name }) => name === "words").annotations.filter(({ label }) => label);
    expect(
      findSpeakers(grid).map(({ words }) => words),
      file,
    ).toEqual([expected]);
  }
});

test("sentences that an unfinished tier of words leaves out are named", async () => {
  const [{ notes }] = await inGrid([
    ["sentences", SENTENCES],
    ["words", WORDS],
  ]);
  expect(notes).toEqual([expect.stringContaining("no words for 1 of the sentences, the first at 6 s")]);
});

test.each([
  ["Toolbox's text under its reference", "ref@A", "story.001", "tx@A"],
  ["a tier of any name that ELAN's tokenizer filled", "Anna", "The old ferry left.", "Anna-2"],
])("%s holds the words to align", async (_, parent, text, name) => {
  const refs = ["The", "old", "ferry", "left."].map((word, i) => ["a1", word, i > 0 ? `a${i + 1}` : undefined]);
  const [speaker, another] = await inEaf([
    { name: parent, spans: [[0, 1800, text]] },
    { name, parent, refs },
  ]);
  expect([speaker.tier.name, another]).toEqual([name, undefined]);
  expect(speaker.passages).toMatchObject([
    { span: { start: 0, end: 1.8 }, tokens: speaker.tier.annotations.map((annotation) => ({ annotation })) },
  ]);
});

test("punctuation among evenly spread words belongs to their sentence", async () => {
  const even = (from, step) =>
    "one two , three four five .".split(" ").map((word, i) => [from + i * step, from + (i + 1) * step, word]);
  const [{ utterances }] = await inGrid([["words", [...even(0, 0.25), ...even(4, 0.5)]]]);
  expect(utterances.map(({ end }) => end)).toEqual([1.75, 7.5]);
});

test("words that 3PRO aligned beside an unfinished tier of words are the ones to read", async () => {
  const speakers = await inGrid([
    ["words", WORDS.slice(0, 4)],
    ["words-aligned", WORDS],
  ]);
  expect(tierNames(speakers)).toEqual(["words-aligned"]);
  expect(speakers[0].rivals).toEqual(speakers[0].rivals.filter(({ isTied }) => !isTied));
});
