import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { GAP, lettersOf, UNREADABLE } from "../../src/speech/aligner/letters.js";
import { canAlign, looksLikeSpeech } from "../../src/speech/aligner/spelling.js";
import { FIXTURES, run3pro, scratchFolder } from "../support/environment.js";

const spelt = (word) =>
  lettersOf(word)
    .map((letter) => (letter === UNREADABLE ? "?" : String.fromCharCode(97 + Math.log2(letter & (GAP - 1)))))
    .join("");

test.each([
  ["Straße", "strase"],
  ["l'île", "lile"],
  ["ˈʃɪpɪŋ", "shiping"],
  ["привет", "privet"],
  ["Καλημέρα", "kalimera"],
  ["मुझे", "mujhe"],
  ["كتاب", "ktab"],
  ["你好", "nihao"],
  ["B2", "b????"],
  ["%", "????"],
])("%s is read as %s", (word, letters) => {
  expect(spelt(word)).toBe(letters);
});

test("letter case and Unicode's normal forms change nothing, and no word is empty or endless", () => {
  const property = fc.property(
    fc.string({ unit: "grapheme", size: "+1" }),
    fc.integer({ min: 1, max: 50 }),
    (word, times) => {
      expect(lettersOf(word.normalize("NFD"))).toEqual(lettersOf(word));
      expect(lettersOf(word.toLowerCase())).toEqual(lettersOf(word));
      expect(lettersOf(word)).not.toContain(GAP);
      expect(lettersOf(word).length).toBeGreaterThan(0);
      expect(lettersOf(word.repeat(times)).length).toBeLessThanOrEqual(80);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("Japanese can be aligned in kana but not in kanji, and Chinese in its characters", () => {
  expect(canAlign(["わたし", "は", "ねこ", "です"])).toBe(true);
  expect(canAlign(["私", "は", "猫", "です"])).toBe(false);
  expect(canAlign(["我", "喜欢", "猫"])).toBe(true);
});

test.each([["w1 w2 w3 w4"], ["word word word word"], ["1 2 3 1 2"], ["C F C C F"], ["私 猫 日曜日"], ["x"]])(
  "the labels %s are not held to their sound",
  (labels) => {
    expect(looksLikeSpeech(labels.split(" "))).toBe(false);
  },
);

test("ordinary words are held to their sound, in capitals too, and however often their sentences recur", () => {
  expect(looksLikeSpeech("I BOUGHT 2 YELLOW BICYCLES".split(" "))).toBe(true);
  const sentences = "we bought a yellow bicycle on monday my sister rode it to the river ";
  expect(looksLikeSpeech(sentences.repeat(10).trim().split(" "))).toBe(true);
});

test.each([
  ["Cyrillic", "ай невер сед ши бороуд май байсикл"],
  ["Hangul, whose table loads on demand", "아이 네버 세드 쉬 보로드 마이 바이시클"],
])("the built command hears a sentence that is spelt in %s", async (_, text) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "spelt.txt"), text);
  const args = ["detect", join(FIXTURES, "sentence.wav"), "--transcript", "spelt.txt", "--show", "--table", "t.json"];
  expect((await run3pro(args, { cwd })).exitCode).toBe(0);
  const rows = JSON.parse(readFileSync(join(cwd, "t.json"), "utf8"));
  expect(rows.map(({ label }) => label).join(" ")).toBe(text);
  expect(rows[1].alignment).toBeGreaterThan(0.5);
});
