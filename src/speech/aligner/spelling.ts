/** Whether some labels say enough about their sounds for the aligner to go by. */
import { isVowel, lettersOf, UNREADABLE } from "./letters.js";

const KANA = /[\p{Script=Hiragana}\p{Script=Katakana}]/u;
const HAN = /\p{Script=Han}/u;
/** With more of the words in kanji than this, too few are left to place them by. */
const MOST_KANJI = 0.1;
/** Running text has a greater share of different words than this, or else more of them than a set of codes has. */
const [LEAST_VARIETY, MOST_CODES] = [0.34, 12];

/** Not so for Japanese in kanji, whose romanisation is Chinese. */
export function canAlign(labels: readonly string[]): boolean {
  const isJapanese = labels.some((label) => KANA.test(label));
  return !isJapanese || labels.filter((label) => HAN.test(label)).length <= MOST_KANJI * labels.length;
}

/** Whether it would speak against an annotation that these labels are not heard. Not so for codes, numbers or a repeated `word`. */
export function looksLikeSpeech(labels: readonly string[]): boolean {
  const sayable = labels.filter((label) => {
    const letters = lettersOf(label);
    return !HAN.test(label) && !letters.includes(UNREADABLE) && letters.length > 1 && letters.some(isVowel);
  });
  const variety = new Set(labels).size;
  return (
    2 * sayable.length > labels.length && variety > 1 && variety > Math.min(MOST_CODES, LEAST_VARIETY * labels.length)
  );
}
