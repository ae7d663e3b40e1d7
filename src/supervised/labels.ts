/** What the reference says, and whether that is enough to learn from. */
import { InputError } from "../common/errors.js";
import { type Level, type Span, spansWithin } from "../common/span.js";
import { argMax, mean, sum } from "../common/statistics.js";
import { trackDuring } from "../signal/tracks.js";
import type { Example } from "../speech/voice.js";
import type { Syllable } from "../speech/word-syllables.js";
import { syllabify } from "../speech/word-syllables.js";

/** The fewest examples of a level that it can be learnt from. */
const MIN_LABELS = 5;
/** A habit of labelling counts as the rule from this share on. */
const RULE_SHARE = 0.8;

export interface Labelling {
  readonly hasThreeLevels: boolean;
  readonly marksOneFocus: boolean;
  /** The labels say which words are prominent, but not on which syllable. */
  readonly marksWholeWords: boolean;
}

/** Throws an InputError when the labels cannot train anything. */
export function surveyLabels(examples: readonly Example[]): Labelling {
  const utterances = examples.flatMap(({ voice, reference }) =>
    syllabify(voice)
      .filter((_, at) => reference.covers(voice.utterances[at]))
      .map((words) =>
        words
          .filter((word) => !reference.leavesOut?.(word))
          .map((word) => ({
            level: reference.levelOf(word),
            syllables: word.syllables.map((syllable) => reference.levelOf(syllable)),
          })),
      ),
  );
  const all = utterances.flat();
  const [none, weak, strong] = [0, 1, 2].map((level) => all.filter((word) => word.level === level).length);
  checkCounts(none, weak + strong, examples.every(({ voice }) => voice.hasWords) ? "words" : "units");
  const marks = utterances.map((words) => words.filter(({ level }) => level > 0).length).filter((count) => count > 0);
  const longAndMarked = all.filter(({ level, syllables }) => level > 0 && syllables.length > 1);
  return {
    hasThreeLevels: Math.min(weak, strong) >= MIN_LABELS,
    marksOneFocus: mean(marks.map((count) => Number(count === 1))) >= RULE_SHARE,
    marksWholeWords: mean(longAndMarked.map(({ syllables }) => Number(!syllables.includes(0)))) >= RULE_SHARE,
  };
}

function checkCounts(plain: number, prominent: number, noun: string): void {
  if (plain + prominent === 0) {
    throw new InputError("No utterance has a label in the reference tier. Label some, or name another tier.");
  }
  if (plain === 0 || prominent === 0) {
    throw new InputError(
      `The labels are of one class only: ${plain === 0 ? "all" : "none"} of the ${plain + prominent} ${noun} are ` +
        "prominent, and training needs both kinds. Is this the right tier?",
    );
  }
  if (Math.min(plain, prominent) < MIN_LABELS) {
    throw new InputError(
      `There are too few labels: ${prominent} prominent and ${plain} other ${noun}, where training needs at least ` +
        `${MIN_LABELS} of each. Label more utterances.`,
    );
  }
}

/** The level of each of an utterance's syllables when a word's label goes to its strongest syllable alone. */
export function strongestOnly(
  { voice, reference }: Example,
  words: readonly Span[],
  syllables: readonly Syllable[],
): Level[] {
  const strength = ({ nucleus }: Syllable) => sum(trackDuring(voice.tracks, "energy", nucleus));
  const levels = new Map<Syllable, Level>();
  for (const word of words) {
    const own = spansWithin(syllables, word);
    levels.set(own[argMax(own.map(strength))], reference.levelOf(word));
  }
  return syllables.map((syllable) => levels.get(syllable) ?? 0);
}
