/**
 * The stressed vowel of a word, in the languages whose spelling tells. Between them they stress the first, the last and
 * the last but one, so the network cannot get by on position. These rules only make training labels.
 */

/** Takes a word's runs of vowel letters, with any acute accents, and the word. Gives an index, counted back if negative. */
type Rule = (vowels: readonly string[], word: string) => number | undefined;

const ACUTE = "\u0301";

const first: Rule = () => 0;
const last: Rule = () => -1;
const penultimate: Rule = () => -2;
const beforeOpenEnding: Rule = (_, word) => (/[^aeiou][aeo]s?$/.test(word) ? -2 : undefined);
const beforeWeakEnding: Rule = (vowels, word) =>
  vowels.length === 2 && /[^aeiou](e[lmnr]?|ing|y)$/.test(word) ? 0 : undefined;
const markedOr =
  (otherwise?: Rule): Rule =>
  (vowels, word) =>
    word.includes(ACUTE) ? vowels.findIndex((vowel) => vowel.includes(ACUTE)) : otherwise?.(vowels, word);

const RULES: Readonly<Record<string, Rule>> = {
  ...Object.fromEntries(["cs", "et", "ga", "hsb", "hu", "lv"].map((language) => [language, first])),
  ...Object.fromEntries(["de", "en", "fy", "nl", "sv"].map((language) => [language, beforeWeakEnding])),
  fr: (_, word) => (/(e|es|ent)$/.test(word) ? undefined : -1),
  ky: last,
  tt: last,
  pl: penultimate,
  eo: (vowels) => (vowels.slice(-2).join("").length === 2 ? -2 : undefined),
  ia: beforeOpenEnding,
  it: beforeOpenEnding,
  ca: markedOr(beforeOpenEnding),
  pt: markedOr(beforeOpenEnding),
  es: markedOr((_, word) => (/[aeiouns]$/.test(word) ? -2 : -1)),
  el: markedOr(),
};

/** One of the vowels that the aligner found in the word, unless it has only one or they are not those that are written. */
export function stressedVowel<T>(language: string, label: string, found: readonly T[]): T | undefined {
  const word = label
    .toLowerCase()
    .normalize("NFD")
    .replace(/(?!\u0301)\P{L}/gu, "");
  const written = word.match(/([aeiouyαεηιουωаеиоуыэюяәөү]\u0301?)+/gu) ?? [];
  const index = found.length > 1 && written.length === found.length ? RULES[language]?.(written, word) : undefined;
  return index === undefined ? undefined : found.at(index);
}
