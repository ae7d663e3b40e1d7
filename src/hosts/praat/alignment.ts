/** Word tiers from what Praat's aligner found in tiers of sentences. */
import type { AnnotationDocument, NewTier, Tier } from "../../annotation/model.js";
import { findSpeakers, newTierName } from "../../annotation/speakers.js";
import { uniqueName } from "../../annotation/tier-names.js";
import { type Interval, spansWithin } from "../../common/span.js";
import type { DetectOptions } from "../../detection/options.js";

/** In seconds. The synthesiser leaves a gap after nearly every word, and one this short is part of the word. */
const LONGEST_FALSE_PAUSE = 0.15;

interface Alignment {
  /** With the word tiers added. */
  readonly document: AnnotationDocument;
  /** What makes detection use them. */
  readonly options: DetectOptions;
  readonly wordTiers: readonly NewTier[];
  readonly notes: readonly string[];
}

/** Each entry is a sentence tier's number, a start, an end and a label, with spaces between them. */
export function withAlignedWords(
  grid: AnnotationDocument,
  options: DetectOptions,
  entries: readonly string[],
): Alignment {
  const found = entries.map(parseEntry).filter(({ label }) => label.trim() !== "");
  const speakers = findSpeakers(grid, options);
  const tiers = [...grid.tiers];
  const wordTiers: NewTier[] = [];
  const notes: string[] = [];
  const chosen = speakers.map((speaker) => {
    const { tier, utterances = [] } = speaker;
    if (speaker.words) return tier;
    const own = found.filter((word) => grid.tiers[word.tier - 1] === tier);
    const sentences = utterances.map((sentence) => closeGaps(spansWithin(own, sentence)));
    const failed = utterances.find((_, i) => sentences[i].length === 0);
    if (failed) {
      // Words for only some of the sentences would leave the others unmarked.
      notes.push(`Praat could not align the sentence at ${failed.start.toFixed(2)} s on tier "${tier.name}".`);
      return tier;
    }
    const name = uniqueName(newTierName(speaker, "words", speakers), new Set(tiers.map((other) => other.name)));
    const words: Tier = { name, kind: "interval", annotations: sentences.flat() };
    tiers.push(words);
    wordTiers.push({ name, intervals: words.annotations, annotator: "Praat" });
    notes.push(`Tier "${name}" comes from Praat's aligner. Check its boundaries.`);
    return words;
  });

  const tier = chosen.map((each) => String(tiers.indexOf(each) + 1));
  return { document: { ...grid, tiers }, options: { tier }, wordTiers, notes };
}

function parseEntry(entry: string): Interval & { tier: number } {
  const [tier, start, end, ...label] = entry.split(" ");
  return { tier: Number(tier), start: Number(start), end: Number(end), label: label.join(" ") };
}

function closeGaps(words: readonly Interval[]): Interval[] {
  return words.map(({ start, end, label }, i) => {
    const next = words[i + 1]?.start ?? Infinity;
    return { start, end: next - end < LONGEST_FALSE_PAUSE ? next : end, label };
  });
}
