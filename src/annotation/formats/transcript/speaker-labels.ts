/** Finds who speaks from the labels that begin a transcript's turns. */
import { groupBy } from "../../../common/group-by.js";
import type { Cue } from "./cue.js";

const NAME = String.raw`[\p{L}\p{N}][^\s:：,;!?[\]*]{0,24}(?: [^\s:：,;!?[\]*]{1,24}){0,2}`;
/** `Anna:`, CHAT's `*CHI:`, Markdown's `**Anna:**`, WhisperX's `[SPEAKER_00]:` and whisper.cpp's `(speaker 0)`. */
const LABEL = new RegExp(
  String.raw`^(?:>> ?|- ?)?(?:\*{0,2}\[?(${NAME})\]?\*{0,2} ?(?:：|:\*{0,2}(?=\s|$))|[[(](speaker[ _]?\d+)[\])])\s*`,
  "iu",
);
/** `Anna` before a tab or a dash, `A:yes`, and `Q.`. Ordinary text may begin so too. */
const LOOSE_LABEL = new RegExp(String.raw`^(?=\p{Lu})(${NAME})(?:\t| [-–—] |:(?=\p{L})|(?<=^.)\. )\s*`, "u");
/** `Anna` on a line of its own. */
const BARE_LABEL = new RegExp(String.raw`^(?=\p{Lu})(${NAME})(?<![.…])$`, "u");
/** The least share of the sentences that begin a turn, where labels are loose. */
const FEWEST_TURNS = 0.2;
/** Capitals or a number, as in `INT` and `Speaker 2`. */
const CODE = /^[\p{Lu}\d_. -]+$|^\p{L}+[ _]?\d+$/u;
const CAPITALISED = /^(?:[\p{Lu}\p{Lo}\d]\S*(?: |$))+$/u;
/** In lines. */
const LONGEST_HEADING = 10;
const SENTENCE = /[.!?…。]["”]?$/;

/** The cues without their labels, each with the speaker who was named last. */
export function withSpeakers(cues: readonly Cue[]): Cue[] {
  const labels = labelsIn(cues);
  const uses = groupBy(labels.map(nameIn).filter(Boolean), (name) => name.toLowerCase());
  // "She said: no" has no label. A name comes back, is a code, or has company.
  const capitalised = [...uses.values()].filter(([name]) => CAPITALISED.test(name));
  const opensWithLabel = labels.slice(0, LONGEST_HEADING).some(Boolean);
  const isName = (name: string, i: number) => {
    const recurs = (uses.get(name.toLowerCase())?.length ?? 0) > 1;
    if (!CAPITALISED.test(name)) return CODE.test(name) || (recurs && !name.includes(" "));
    return CODE.test(name) || recurs || (capitalised.length > 1 && opensWithLabel) || i === 0;
  };
  const named = cues.map((cue, i) => {
    const name = nameIn(labels[i]);
    if (!name || !isName(name, i)) return cue;
    return {
      ...cue,
      speaker: cue.speaker ?? uses.get(name.toLowerCase())?.[0],
      text: cue.text.slice(labels[i]?.[0].length),
    };
  });

  const first = named.findIndex((cue) => cue.speaker);
  let speaker = named[first]?.speaker;
  return named.flatMap((cue, i) => {
    speaker = cue.speaker ?? speaker;
    const isHeading = i < first && first < LONGEST_HEADING && !cue.span && !SENTENCE.test(cue.text);
    return isHeading || !cue.text ? [] : { ...cue, speaker };
  });
}

/** Loose labels count in a transcript that has them throughout, with the same few names. */
function labelsIn(cues: readonly Cue[]): (RegExpExecArray | null)[] {
  const [plain, loose, bare] = [LABEL, LOOSE_LABEL, BARE_LABEL].map((pattern) =>
    cues.map(({ text, words }) => (words ? null : pattern.exec(text))),
  );
  const areThroughout = (labels: typeof plain) => {
    const names = labels.map(nameIn).filter((name) => CAPITALISED.test(name));
    const areMany = names.length > Math.max(1, FEWEST_TURNS * cues.length, plain.filter(Boolean).length);
    return areMany && new Set(names).size <= Math.max(2, names.length / 2);
  };
  // A line of one word may as well be spoken. Names open the text, come back, and each has words after it.
  const headings = bare.map((label, i) => (CAPITALISED.test(nameIn(label)) && !cues[i].span ? label : null));
  const names = headings.map(nameIn).filter(Boolean);
  const headTurns = headings[0] && headings.every((label, i) => !label || headings[i + 1] === null);
  const distinct = new Set(names).size;
  if (headTurns && distinct > 1 && distinct < names.length && areThroughout(headings)) return headings;
  return areThroughout(loose) ? loose : plain;
}

function nameIn(label: RegExpExecArray | null): string {
  return label?.[1] ?? label?.[2] ?? "";
}
