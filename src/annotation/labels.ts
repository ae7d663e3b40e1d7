/** Which labels stand for speech, and which for pauses, noises or marks. */
import type { Interval } from "../common/span.js";

const PAUSE = new RegExp(
  `^(?:${[
    "[#+*@_-]*",
    String.raw`!?sil|sp|spn|(?:sil|gpf|#)_\d+`,
    // MFA's <unk> and [laughter], WebMAUS's <p:>, FAVE's {LG}
    String.raw`<[^<>]*>|\{[^{}]*\}|\[[a-z_ -]+\]`,
    // Conversation analysis: (.), (--), (0.3), ((laughs))
    String.raw`\([-.,\d ]+s?\)|\(+(?:pause|silence|noise|laugh|cough|breath|unintelligible|inaudible)[a-z]*\)+`,
  ].join("|")})$`,
  "i",
);
const PUNCTUATION = /^[\s!-/:-@[-`{-~…–—«»“”„¿¡。，、？！]*$/;
/** SAMPA spells sounds with these: `@` is schwa, `{` and `}` are vowels, and `?` is a glottal stop. */
const SAMPA_SYMBOL = /^(?:[@?&]|[{}][^{}]*)/;
const PHONE_PAUSE = /^(?:pau|h#|epi|ns|br|lg|cg|ls|noise|laugh|dummy|@@)$/i;
const MARK = /^(?:p\??|\?|[-+]?[\d.]+(?:e[-+]?\d+)?)$/i;

/** Whether a label on a word tier stands for silence or a noise. */
export function isPauseLabel(label: string): boolean {
  return PAUSE.test(label.trim());
}

/** Whether a label on a tier of words or sentences holds something that was said. */
export function isSpoken(label: string): boolean {
  const text = label.trim();
  if (PAUSE.test(text) || PUNCTUATION.test(text)) return false;
  return !/\s/.test(text) || text.split(/\s+/).some(isSpoken);
}

/** The same for a tier of phones or syllables. */
export function isSpeechSound(label: string): boolean {
  const text = label.trim();
  if (PHONE_PAUSE.test(text) || /^\{[a-z]{2,}\}$/i.test(text)) return false;
  return SAMPA_SYMBOL.test(text) || !PAUSE.test(text);
}

/** Whether a label is of the kind that 3PRO writes: a prominence mark or a score. */
export function isMark(label: string): boolean {
  return MARK.test(label.trim());
}

/** The different labels among some intervals. */
export function vocabularyOf(intervals: readonly Interval[]): Set<string> {
  return new Set(intervals.map(({ label }) => label.trim().toLowerCase()));
}
