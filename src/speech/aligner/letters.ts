/** From a word in any script to the Latin letters that the model knows. */
import anyAscii from "any-ascii";

/** A letter is a set of features, as bits: one for each of a to z, and these. */
export const GAP = 1 << 26;
const CONTINUED = 1 << 27;
const ACCENTED = 1 << 28;
const DOUBLED = 1 << 29;
const VOWELS_UNWRITTEN = 1 << 30;
const NOT_LATIN = 1 << 31;
export const FEATURE_COUNT = 32;
/** Speech of unknown sound. */
export const UNREADABLE = 0;

const ALPHABET = GAP - 1;
const bitOf = (letter: string) => 1 << (letter.charCodeAt(0) - 97);
const VOWELS = [..."aeiouy"].reduce((bits, letter) => bits | bitOf(letter), 0);

/** A digit is said in about this many sounds. */
const SOUNDS_PER_DIGIT = 4;
/** More letters than any word has. */
const LONGEST_WORD = 80;
/** The abjads, and the abugidas from Devanagari to Khmer, whose consonants may carry a vowel that no sign shows. */
const CONSONANT_SCRIPTS = /[\u0590-\u077f\u0900-\u109f\u1780-\u17ff]/;

/** Alif, ayn and their like have no Latin letter, but stand where a vowel is. */
const VOWEL_CARRIER = /\p{Lo}/u;

/** Knowing these spares plain text the time to compile the patterns below. */
const known = new Map<string, readonly number[]>([
  ...Array.from("abcdefghijklmnopqrstuvwxyz", (letter) => [letter, [bitOf(letter)]] as const),
  ...Array.from(`.,;:!?'"-`, (sign) => [sign, []] as const),
]);

function lettersOfCharacter(character: string): readonly number[] {
  if (/\p{N}/u.test(character)) return new Array(SOUNDS_PER_DIGIT).fill(UNREADABLE);
  if (!/[\p{L}\p{M}]/u.test(character)) return [];
  const script = /\p{Script=Latin}/u.test(character)
    ? character > "z"
      ? ACCENTED
      : 0
    : NOT_LATIN | (CONSONANT_SCRIPTS.test(character) ? VOWELS_UNWRITTEN : 0);
  const romanised = anyAscii(character).toLowerCase().match(/[a-z]/g) ?? (VOWEL_CARRIER.test(character) ? ["a"] : []);
  return romanised.map((letter, i) => bitOf(letter) | script | (i > 0 ? CONTINUED : 0));
}

/** A doubled letter is one sound. A word with no letter to go by, such as `%`, is unreadable. */
export function lettersOf(word: string): number[] {
  const letters: number[] = [];
  for (const character of word.normalize("NFC").toLowerCase()) {
    if (!known.has(character)) known.set(character, lettersOfCharacter(character));
    for (const letter of known.get(character) ?? []) {
      if ((letters.at(-1) ?? 0) & letter & ALPHABET) letters[letters.length - 1] |= DOUBLED;
      else letters.push(letter);
    }
  }
  return letters.length > 0 ? letters.slice(0, LONGEST_WORD) : new Array(SOUNDS_PER_DIGIT).fill(UNREADABLE);
}

export function isVowel(letter: number): boolean {
  return (letter & VOWELS) !== 0;
}
