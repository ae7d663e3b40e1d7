/** Cuts transcribed speech into words, fillers and noises, in any script. */
import { isFiller, isPauseLabel } from "./labels.js";
import { type Conventions, readMarkup } from "./markup.js";
import type { Token } from "./model.js";

/** Scripts that put no spaces between words: Thai, Lao, Tibetan, Burmese, Khmer, kana and Han. */
export const UNSPACED = /[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/;

/** Punctuation that parts words even without a space. A lone `.`, `:`, `?`, `-` or `=` may belong to a spelling. */
const SEPARATOR =
  /[—–…、。，；：！？「」『』《》〈〉“”„«»፡።।॥،؛؟\u200b]|\.{2,}|-{2,}|[,;](?!\d)|(?<=\p{Ll}{2})[.!?](?=\p{Lu}\p{Ll})/gu;
/** `Intl.Segmenter` takes quadratic time on long text, and no word is this long. */
const CHUNK = /\S{1,400}/g;
/** From the first letter or digit to the last, with the signs that are read out or spell a sound. */
const WORD =
  /(?:[$€£¥](?=\d)|['’ʼ](?=\p{L})|\\\S\S|[\p{L}\p{N}])(?:\S*(?:\\\S\S|[\p{L}\p{N}\p{M}]))?(?:(?<=\d)[%€°]|['’](?!\p{L}))?/u;
/** Most labels begin with an ordinary word or a number. Seeing that spares a short job the time to compile the other patterns. */
const PLAIN_START =
  /^(?!(?:[xX]{2,}|yyy|www|ggg|[hH]{3,}|sil|sp|SIL|SP)\b)(?:[A-Za-zÀ-ÖØ-öø-ÿ]+(?:'[a-z]+)?|\d+)[,.!?]?(?: |$)/;

const CODES: readonly (readonly [RegExp, Token["kind"] | undefined])[] = [
  // CHAT's &=laughs, the breaths of GAT and Jefferson, and the Spoken Dutch Corpus's ggg
  [/^(?:&=\S+|°\w+|[.·]h+|h+°|hhh+|ggg)[.,]?$/i, "noise"],
  [/^(?:xx+|XXX+|yyy|www|\?{3,})[.,?!]?$/, "unintelligible"],
  // CHAT's &-uh and &+fr, and the LDC's %uh
  [/^(?:&[-+~]\p{L}|[&%](?:[aeu]+[hmr]+|[hm]+)\b)/iu, "filler"],
  // CHAT's omitted 0word and interposed &*MOT:yes, and SPPAS's numbered stretches
  [/^(?:0[a-z]{2,}|&\*|ipu_\d+$)/, undefined],
];

let segmenter: Intl.Segmenter | undefined;

/** The words of a text without spaces, by Unicode's dictionaries. */
export function segmentWords(text: string): Intl.SegmentData[] {
  // A fixed locale gives the same words on every machine.
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike);
}

export function tokenise(text: string, conventions: Conventions = {}): Token[] {
  const tokens = spacedTokens(text, conventions);
  return (UNSPACED.test(text) ? segmented(tokens) : tokens).map((token) =>
    token.kind === "word" && isFiller(token.label, conventions.isEnglish ?? false)
      ? { ...token, kind: "filler" }
      : token,
  );
}

/** Whether a label on a tier of words or sentences holds words. A filler in plain letters counts as one. */
export function isSpoken(label: string, conventions: Conventions = {}): boolean {
  if (isPauseLabel(label) && !(conventions.marksOverlaps && label.includes("["))) return false;
  if (PLAIN_START.test(label)) return true;
  return spacedTokens(label, conventions).some((token) => token.kind === "word" && !/^s(?:il|p)$/i.test(token.label));
}

function spacedTokens(text: string, conventions: Conventions): Token[] {
  const { sounds: tokens, rest } = readMarkup(text, conventions);
  const spaced = rest.replace(SEPARATOR, (sign) => " ".repeat(sign.length));
  let isQuoting = false;
  for (const { 0: chunk, index } of spaced.matchAll(CHUNK)) {
    const code = CODES.find(([pattern]) => pattern.test(chunk));
    if (code?.[1]) tokens.push({ label: chunk.replace(/\b[.,?!]$/, ""), kind: code[1], offset: index });
    // In a sentence, a plain "sil" is Frisian, and no pause.
    const word = code || (/[#_+!]/.test(chunk) && isPauseLabel(chunk)) ? null : WORD.exec(chunk);
    if (!word) continue;
    let [from, to] = [word.index, word.index + word[0].length];
    // An apostrophe at a word's edge may be a glottal stop or an elision, unless it is one of a pair of quotes.
    if (chunk[from - 1] === "‘") isQuoting = true;
    else if (chunk[from] === "'" && /\S'(?![\p{L}\p{N}])/u.test(spaced.slice(index + from, index + 300))) {
      isQuoting = true;
      from++;
    }
    if (isQuoting && /['’](?!\p{L})/u.test(chunk.slice(to - 1))) {
      isQuoting = false;
      if (/['’]/.test(chunk[to - 1])) to--;
    }
    // A bracket stays with its partner inside the word, as in CHAT's (be)cause and goin(g).
    if (/[([]/.test(chunk.charAt(from - 1)) && /^[^([]*[)\]]/.test(word[0])) from--;
    if (/[)\]]/.test(chunk.charAt(to)) && /[([][^)\]]*$/.test(word[0])) to++;
    tokens.push({ label: chunk.slice(from, to), kind: "word", offset: index + from });
  }
  return tokens.sort((a, b) => (a.offset ?? 0) - (b.offset ?? 0));
}

/** Where the writer has already put a space after each word, those are the words. */
function segmented(tokens: Token[]): Token[] {
  const isRun = ({ kind, label }: Token) => kind === "word" && UNSPACED.test(label);
  const words = tokens.flatMap((token) =>
    isRun(token)
      ? segmentWords(token.label).map(({ segment, index }) => ({
          ...token,
          label: segment,
          offset: (token.offset ?? 0) + index,
        }))
      : token,
  );
  const runs = tokens.filter(isRun).length;
  return runs > 2 && words.length - tokens.length < runs / 2 ? tokens : words;
}
