/** The labels and words that corpora use for pauses, noises, fillers and marks. */
import type { Interval } from "../common/span.js";

const PAUSE = new RegExp(
  `^(?:${[
    "[#+*@_-]*",
    // HTK and Kaldi, Julius's silB, Festival's ssil, TIMIT's h#, SPPAS's numbered pauses, Sphinx's ++NOISE++
    String.raw`!?s?sil(?:[be]|_[a-z]|_?\d+)?|sp\d?|spn|nsn|brth|h#|#h|(?:gpf|#)_\d+|!(?:enter|exit|null)|!?sent[-_](?:start|end)|%hesitation|\(p\)|\+\+[a-z]+\+\+`,
    "[_+#](?:sil|pau|noise)[a-z]*[_+#]?",
    // Buckeye's vocal noise, and a pause with its length
    String.raw`vocnoise|paus?e?[ _]?\d[\d.,]*`,
    // MFA's <unk> and [laughter], WebMAUS's <p:>, FAVE's {LG}
    String.raw`<[^<>]*>|\{[^{}]*\}|\[[a-z_ -]+\]`,
    // Conversation analysis: (.), (--), (0.3), (h), ((laughs))
    String.raw`\([-.,:\d ]+(?:s|ms|sec|sek)?\.?\)|\(h+\)|\(+(?:pause|silence|noise|laugh|cough|breath|unintelligible|inaudible)[a-z]*\)+`,
  ].join("|")})$`,
  "i",
);
/** SAMPA spells sounds with these: `@` is schwa, `{` and `}` are vowels, and `?` is a glottal stop. */
const SAMPA_SYMBOL = /^(?:[@?&]|[{}][^{}]*)/;
const PHONE_PAUSE = /^(?:pau|epi|ns|br|lg|cg|ls|noise|laugh|dummy|@@)$/i;
const MARK = /^(?:p\??|\?|[-+]?[\d.,]+(?:e[-+]?\d+)?)$/i;

const beginningsOf = (stems: string) => new RegExp(`(?:^|[ _(-])(?:${stems.trim().split(/\s+/).join("|")})`, "i");

/** How transcribers describe what is not speech. These count in brackets, or on a tier that holds nothing else. */
export const SILENCE = beginningsOf("paus silen stille stilte blank_audio sounding тишин пауз 停顿 沈黙");
export const UNINTELLIGIBLE = beginningsOf(`inaud unintell inintell? unclear indistinct crosstalk unverst unv\\. incompr
  onverstaan unk$ xx нрзб неразборч 听不清`);
export const NOISE =
  beginningsOf(`laugh chuckl giggl cough sigh breath inhal exhal sniff sneez throat clears smack click
  noise music applau cheer cry cries gasp rings$ ringing knocking slams background
  lach hust seufz räusper atm geräusch musik rire rit$ toux tousse soupir bruit
  respir musique risa riso ríe tos$ ruido ruído música aplau смех смеёт смеет кашель вздох шум музык 笑 咳 音乐 音楽 掌声`);
export const GESTURE = beginningsOf(`nods?$ nodding shake shrug smil point gaze gestur stroke hold$ prep retract rest$
  beat$ iconic deictic metaphoric emblem head hand`);

/** Hesitations that are a word in no common language. */
const FILLER =
  /^(?:u+h+m*|um{2,}|e+u+h+m*|heuu+|[äö]+h+m*|e+hm+|erm+|h+m+|m{2,}h*|mh+m*|э{3,}м*|ээм+|эмм+|えー+っ?と?|呃)$/i;
const ENGLISH_FILLER = /^(?:um|er)$/i;

/** Whether a label on a word tier stands for silence or a noise. */
export function isPauseLabel(label: string): boolean {
  return PAUSE.test(label.trim());
}

/** Whether a label on a tier of phones or syllables holds something that was said. */
export function isSpeechSound(label: string): boolean {
  const text = label.trim();
  if (PHONE_PAUSE.test(text) || /^\{[a-z]{2,}\}$/i.test(text)) return false;
  return SAMPA_SYMBOL.test(text) || !PAUSE.test(text);
}

/** `um` and `er` hesitate in English, and are words in Portuguese and German. */
export function isFiller(word: string, inEnglish: boolean): boolean {
  return FILLER.test(word) || (inEnglish && ENGLISH_FILLER.test(word));
}

/** Whether a label is of the kind that 3PRO writes: a prominence mark or a number. */
export function isMark(label: string): boolean {
  return MARK.test(label.trim());
}

/** The different labels among some intervals. */
export function vocabularyOf(intervals: readonly Interval[]): Set<string> {
  return new Set(intervals.map(({ label }) => label.trim().toLowerCase()));
}
