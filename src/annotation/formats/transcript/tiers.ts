/** Turns a transcript's cues into tiers: each speaker's sentences and, where they have times, words. */
import { groupBy } from "../../../common/group-by.js";
import type { Interval } from "../../../common/span.js";
import type { Tier } from "../../model.js";
import { guessContent } from "../../tier-content.js";
import { isSpoken } from "../../tokens.js";
import type { Cue } from "./cue.js";
import { withSpeakers } from "./speaker-labels.js";

/** Seconds. Subtitles that start closer together than this are on the screen as one. */
const SAME_START = 0.1;

export function tiersOf(given: readonly Cue[]): Tier[] {
  const cues = withSpeakers(given).map((cue, i) => ({ ...cue, ...(cue.span ?? { start: i, end: i + 1 }) }));
  const speakers = groupBy(cues, ({ speaker }) => speaker);
  // One word without a time is enough for the aligner to time them all, and better than a recogniser does.
  const hasWords = cues.every(({ words }) => words);
  return [...speakers].flatMap(([participant, own]): Tier[] => {
    const tierOf = (content: string, annotations: Interval[]) => {
      const name = speakers.size > 1 ? `${participant} - ${content}` : content;
      return { name, kind: "interval", participant, annotations } as const;
    };
    const lines = own.map(({ start, end, text }) => ({ start, end, label: text }));
    if (!own[0].span) return [{ ...tierOf("sentences", lines), untimed: true }];
    const annotations = inSequence(lines);
    if (!hasWords) return [tierOf(contentOf(annotations), annotations)];
    const sentences = tierOf("sentences", annotations);
    const words = own.flatMap((cue) => cue.words ?? []).sort((a, b) => a.start - b.start);
    return [sentences, { ...tierOf("words", words), parent: sentences.name }];
  });
}

/** A label file, and even subtitles, may give a word or a phone at a time. */
function contentOf(annotations: readonly Interval[]): string {
  const spoken = annotations.filter(({ label }) => isSpoken(label));
  return guessContent(spoken) ?? (spoken.some(({ label }) => label.includes(" ")) ? "sentences" : "labels");
}

/** As a tier can hold them: each ends where the next starts, and text without a time of its own joins its neighbour. */
function inSequence(lines: readonly Interval[]): Interval[] {
  const sequence: Interval[] = [];
  for (const line of lines.toSorted((a, b) => a.start - b.start)) {
    const last = sequence.pop();
    if (!last) sequence.push(line);
    else if (
      last.end <= last.start ||
      line.end <= last.end ||
      line.start < Math.min(last.end, last.start + SAME_START)
    ) {
      sequence.push({ start: last.start, end: Math.max(last.end, line.end), label: `${last.label} ${line.label}` });
    } else sequence.push({ ...last, end: Math.min(last.end, line.start) }, line);
  }
  return sequence.filter(({ start, end }) => end > start);
}
