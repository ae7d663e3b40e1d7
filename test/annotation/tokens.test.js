import fc from "fast-check";
import { expect, test } from "vitest";
import { conventionsOf } from "../../src/annotation/markup.js";
import { tokenise } from "../../src/annotation/tokens.js";
import { SEEDED } from "./support.js";

/** Words as they are, and other tokens by their kind. */
const shown = (text) =>
  tokenise(text, conventionsOf([text]))
    .map(({ label, kind }) => (kind === "word" ? label : kind.toUpperCase()))
    .join(" ");

test.each([
  ['"Well," she said—twice... (maybe) it\'s re-read.', "Well she said twice maybe it's re-read"],
  ["¿Qué?,dijo «él»;bien.Luego", "Qué dijo él bien Luego"],
  ["It cost $5, or 3.50€: 1,000 times 10% at 10:30", "It cost $5 or 3.50€ 1,000 times 10% at 10:30"],
  ["he said 'go home' and ‘stay’, 'now'.", "he said go home and stay now"],
  ["ma' 'ae l’été goin’", "ma' 'ae l’été goin’"],
  ["ʔaːˈtʰa ŋ̊á=ni ǃxóõ ma55", "ʔaːˈtʰa ŋ̊á=ni ǃxóõ ma55"],
  [String.raw`\sh\swr t\ae.`, String.raw`\sh\swr t\ae`],
  ["Привет, мир! Γειά σου;", "Привет мир Γειά σου"],
  ["मैं घर जाती हूँ।", "मैं घर जाती हूँ"],
  ["مرحبا، كيف حالك؟", "مرحبا كيف حالك"],
  ["我们明天回家，谢谢！", "我们 明天 回家 谢谢"],
  ["我们 明天下午 回家 吃饭", "我们 明天下午 回家 吃饭"],
  ["she said so twice 我喜欢你", "she said so twice 我 喜欢 你"],
  ["Ik sil gean. Сөз эркиндигине ээ", "Ik sil gean Сөз эркиндигине ээ"],
  ["ฉันรักคุณ", "ฉัน รัก คุณ"],
])("the words of %s keep their spelling", (text, expected) => {
  expect(shown(text)).toBe(expected);
});

test.each([
  ["yes [laughs] no [door slams] (coughs) *sighs* <noise> {LG}", "yes NOISE no NOISE NOISE NOISE NOISE NOISE"],
  ["yes (.) no (0.5) so [pause] (2 sec) <p:> [...] ♪", "yes no so"],
  ["xxx [inaudible 00:03] (???) (unv.) yes", "UNINTELLIGIBLE UNINTELLIGIBLE UNINTELLIGIBLE UNINTELLIGIBLE yes"],
  ["[00:01:02] yes #00:01:05-3# no 0:01:09", "yes no"],
  ["um, the uh [äh] ferry", "FILLER the FILLER FILLER ferry"],
  [
    "<I want> [/] &-uh &+wa wanna [: want to] 0the &=laughs (be)cause goin(g) +... \u0015120_900\u0015",
    "I want FILLER FILLER wanna NOISE (be)cause goin(g)",
  ],
  ["°h ↑JA: [geNAU] ((lacht)) <<p> so is=es> (-) ne,", "NOISE JA geNAU NOISE so is=es ne"],
  ["que cuan[do querés q]ue ESto;=mirÁ.", "que cuan[do querés q]ue ESto mirÁ"],
  ["<<fp>uh> la <<ui>> casa", "FILLER la UNINTELLIGIBLE casa"],
])("the markup in %j is no word", (text, expected) => {
  expect(shown(text)).toBe(expected);
});

test("a name before most of a tier's texts is no word", () => {
  const texts = ["Anna: good morning", "B: hello", "fine"];
  expect(tokenise(texts[0], conventionsOf(texts)).map(({ label }) => label)).toEqual(["good", "morning"]);
});

test("tokens are pieces of the text, in order and apart", () => {
  const pieces = [..."ab É'’‘1.,:-=&*\\()[]<>{}  我们ก😀\n", "((", "))", "<<fp>", "xxx", "laughs", "0:01:02"];
  const property = (text, marksOverlaps) => {
    let reached = 0;
    for (const { label, offset } of tokenise(text, { marksOverlaps })) {
      expect(label).not.toBe("");
      expect(offset).toBeGreaterThanOrEqual(reached);
      reached = offset + label.length;
      expect(text.slice(offset, reached)).toBe(label);
    }
  };
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30, size: "max" });
  fc.assert(fc.property(text, fc.boolean(), property), { ...SEEDED, numRuns: 3000 });
});
