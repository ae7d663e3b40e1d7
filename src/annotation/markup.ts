/** What transcribers put between the words, in everyday transcripts and in CHAT, GAT, Jefferson and DoReCo. */
import { isFiller, isPauseLabel, NOISE, SILENCE, UNINTELLIGIBLE } from "./labels.js";
import type { Token } from "./model.js";

/** What only the whole of a transcript tells. */
export interface Conventions {
  /** Square brackets hold overlapping speech, as in conversation analysis, and not remarks. */
  readonly marksOverlaps?: boolean;
  /** A text begins with its speaker's name and a colon. */
  readonly namesSpeakers?: boolean;
  readonly isEnglish?: boolean;
}

/** A sound, `"nothing"` for a pause or remark, or `"speech"` where the brackets hold words. */
type Meaning = Token["kind"] | "nothing" | "speech";

interface Rule {
  /** The first group is the content. */
  readonly pattern: RegExp;
  meaningOf(content: string, match: RegExpExecArray, conventions: Conventions): Meaning;
}

const MAY_HAVE_MARKUP = /[([{<*（【［#:\p{Cc}]/u;
const SPEAKER_PREFIX = /^\s*[^\s:]{1,20}(?: [^\s:]{1,20})?:\s/;
const LETTER = /\p{L}/u;
const IPA = /[\u0250-\u02ff]/;
/** DoReCo's filled pause, false start, backchannel, unidentifiable speech, singing and pause inside a word. */
const DORECO: Readonly<Record<string, Meaning | undefined>> = {
  fp: "filler",
  fs: "filler",
  bc: "filler",
  ui: "unintelligible",
  sg: "noise",
  wip: "nothing",
};

/** In order: what one rule has taken, the next does not see. */
const RULES: readonly Rule[] = [
  // Time stamps: CHAT's bullets, f4's #00:01:02-3#, and bare ones
  {
    pattern: /(\p{Cc}\d{1,9}_\d{1,9}\p{Cc}|#?\b\d\d?:\d\d:\d\d(?:[-.,]\d{1,3})?#?)/gu,
    meaningOf: () => "nothing",
  },
  { pattern: /<<([a-z]{2,3})>[^<>\s]{0,80}>/g, meaningOf: (tag) => DORECO[tag] ?? "speech" },
  // How the words that follow are spoken: GAT's <<laughing> yes>
  { pattern: /<<([^<>]{1,60})>/g, meaningOf: () => "nothing" },
  {
    pattern: /\(\(([^()]{0,300})\)\)/g,
    // FAVE and the LDC put a guess at unclear words there, in capitals.
    meaningOf: (content) => eventIn(content) ?? (/^[A-Z' ]+$/.test(content) ? "speech" : "noise"),
  },
  {
    pattern: /[(（]([^()（）]{0,80})[)）]/g,
    meaningOf(content, [whole]) {
      if (/^[\s?]*$/.test(content)) return "unintelligible";
      if (isPauseLabel(whole) && !LETTER.test(content.replace(/(?:m?s|se[ck])\.?$/, ""))) return "nothing";
      return (content.split(" ").length <= 3 && eventIn(content)) || "speech";
    },
  },
  {
    pattern: /<([^<>]{0,200})>/g,
    meaningOf(content, { 0: whole, index, input }) {
      // CHAT groups the words that its next code applies to, and Jefferson marks slow speech so.
      if (/^ \[[/:=*<>?!]/.test(input.slice(index + whole.length, index + whole.length + 3))) return "speech";
      return eventIn(content) ?? (/\S \S/.test(content) && whole !== input ? "speech" : "noise");
    },
  },
  {
    pattern: /[[【［]([^[\]【】［］]{0,300})[\]】］]/g,
    meaningOf(content, _, { marksOverlaps }) {
      // CHAT's codes begin with a sign: [/], [: going to], [x 3]
      if (/^(?:[/:=*+%^<>!?-]|x \d)/.test(content) || !LETTER.test(content)) return "nothing";
      return eventIn(content) ?? (marksOverlaps || IPA.test(content) ? "speech" : "noise");
    },
  },
  { pattern: /\{([^{}]{0,300})\}/g, meaningOf: (content) => eventIn(content) ?? "noise" },
  { pattern: /\*([^*]{1,40})\*/g, meaningOf: (content) => eventIn(content) ?? "speech" },
];

function eventIn(content: string): Meaning | undefined {
  if (SILENCE.test(content) || /^(?:p:|sil|sp|sl|eps)$/i.test(content)) return "nothing";
  if (UNINTELLIGIBLE.test(content)) return "unintelligible";
  if (NOISE.test(content)) return "noise";
  return isFiller(content, true) ? "filler" : undefined;
}

export function conventionsOf(texts: readonly string[]): Conventions {
  const all = texts.join("\n");
  const named = texts.filter((text) => SPEAKER_PREFIX.test(text));
  return {
    marksOverlaps: /\(\([a-z]|[a-z]\][a-z]|°h|\(-+\)|^[^[\n]*\][^[\n]*$/m.test(all),
    namesSpeakers: named.length > 1 && named.length > texts.length / 2,
    isEnglish: /\b(?:the|and|you|uh)\b/i.test(all) && !/\b(?:und|não|que|ich|jeg|het)\b/i.test(all),
  };
}

/** The sounds that a text's markup stands for, and the text with spaces in the markup's place. */
export function readMarkup(text: string, conventions: Conventions): { sounds: Token[]; rest: string } {
  const sounds: (Token & { offset: number })[] = [];
  if (!MAY_HAVE_MARKUP.test(text)) return { sounds, rest: text };
  let rest = conventions.namesSpeakers ? text.replace(SPEAKER_PREFIX, (name) => " ".repeat(name.length)) : text;
  for (const { pattern, meaningOf } of RULES) {
    const pieces: string[] = [];
    let kept = 0;
    for (const match of rest.matchAll(pattern)) {
      const { 0: whole, 1: content, index } = match;
      const kind = meaningOf(content, match, conventions);
      if (kind === "speech") continue;
      if (kind !== "nothing") sounds.push({ label: text.slice(index, index + whole.length), kind, offset: index });
      pieces.push(rest.slice(kept, index), " ".repeat(whole.length));
      kept = index + whole.length;
    }
    rest = pieces.join("") + rest.slice(kept);
  }
  // Markup inside other markup is part of it.
  let reached = 0;
  const outermost = sounds
    .sort((a, b) => a.offset - b.offset)
    .filter(({ offset, label }) => {
      if (offset < reached) return false;
      reached = offset + label.length;
      return true;
    });
  return { sounds: outermost, rest };
}
