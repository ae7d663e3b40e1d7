/** Where `peak` falls in the prominent words of two or more syllables. */
import { type LoadedSet, ratedSyllables } from "../../scripts/models/speech-sets.js";
import { type Span, spansWithin } from "../../src/common/span.js";
import { maximum, mean } from "../../src/common/statistics.js";
import { scorerOf } from "../../src/detection/methods.js";
import type { PlusModel } from "../../src/prominence/plus/model.js";
import { vowelsOf } from "../../src/speech/vowels.js";
import { figure, printTable } from "../markdown.js";
import { mainSets, plusWithout } from "./left-out.js";

export async function printAccents(): Promise<void> {
  const rows: string[][] = [];
  for (const set of await mainSets()) {
    const words = await accentsIn(set, await plusWithout(set.language));
    const shares = (["inStrongest", "inVowel", "isFirst"] as const).map((key) => mean(words.map((word) => +word[key])));
    if (words.length > 0) rows.push([set.name, String(words.length), ...shares.map((share) => figure(share))]);
  }
  printTable(
    ["Set", "Words", "`peak` in the strongest syllable", "`peak` in a vowel", "Always the first syllable"],
    rows,
  );
}

export async function accentsIn({ examples }: LoadedSet, model: PlusModel) {
  const scorer = await scorerOf(model, {});
  const words = [];
  for (const { voice, reference, recording } of examples) {
    const syllables = await ratedSyllables(recording);
    for (const word of scorer.score(voice).flat()) {
      const own = spansWithin(syllables, word);
      if (own.length < 2 || reference.levelOf(word) === 0) continue;
      const strongest = own.filter(({ rating }) => rating === maximum(own.map((syllable) => syllable.rating)));
      const holdsPeak = ({ start, end }: Span) => start <= word.peak && word.peak < end;
      words.push({
        inStrongest: strongest.some(holdsPeak),
        inVowel: vowelsOf(voice.phones ?? []).some(holdsPeak),
        isFirst: strongest.includes(own[0]),
      });
    }
  }
  return words;
}
