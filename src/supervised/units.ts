/** The five base units of Jeon & Liu. */
import { durationOf, type Interval, midpointOf, type Span } from "../common/span.js";
import { argMax } from "../common/statistics.js";
import type { Voice } from "../speech/voice.js";
import { type Syllable, syllabify, type Word } from "../speech/word-syllables.js";
import type { UnitName } from "./systems.js";

export interface Unit extends Interval {
  readonly word: Word;
  /** The syllable that the unit lies in; for a whole word, the one with the longest vowel. */
  readonly syllable: Syllable;
  /** The word or syllable whose prominence the unit stands for. */
  readonly bearer: Span;
}

export interface Cutting {
  readonly unit: UnitName;
  /** A window's length in seconds. */
  readonly unitLength: number;
  /** Windows slide through each syllable. Otherwise a syllable has one, centred on its vowel, as in training. */
  readonly sliding?: boolean;
}

interface UnitKind {
  readonly ignoresSyllableTier?: true;
  cut(word: Word, cutting: Cutting): Unit[];
}

const WINDOW_STEP = 0.02;

const UNITS: Readonly<Record<UnitName, UnitKind>> = {
  word: { cut: wholeWord },
  syllable: { cut: bySyllable((syllable) => [syllable]) },
  vowel: { cut: bySyllable(({ nucleus }) => [nucleus]) },
  "estimated-syllable": { cut: bySyllable((syllable) => [syllable]), ignoresSyllableTier: true },
  window: { cut: bySyllable(windows) },
};

/** The units of each utterance. Every word has at least one. */
export function unitsOf(voice: Voice, cutting: Cutting): Unit[][] {
  const { cut, ignoresSyllableTier } = UNITS[cutting.unit];
  const utterances = syllabify(ignoresSyllableTier ? { ...voice, syllables: undefined } : voice);
  return utterances.map((words) => words.flatMap((word) => cut(word, cutting)));
}

function wholeWord(word: Word): Unit[] {
  const syllable = word.syllables[argMax(word.syllables.map(({ nucleus }) => durationOf(nucleus)))];
  return [{ start: word.start, end: word.end, label: word.label, word, syllable, bearer: word }];
}

function bySyllable(spansOf: (syllable: Syllable, cutting: Cutting) => Interval[]): UnitKind["cut"] {
  return (word, cutting) =>
    word.syllables.flatMap((syllable) =>
      spansOf(syllable, cutting).map(({ start, end, label }) => ({
        start,
        end,
        label,
        word,
        syllable,
        bearer: syllable,
      })),
    );
}

function windows(syllable: Syllable, { unitLength, sliding }: Cutting): Interval[] {
  const count = Math.max(1, Math.round(durationOf(syllable) / WINDOW_STEP));
  const centres = sliding
    ? Array.from({ length: count }, (_, index) => midpointOf(syllable) + (index - (count - 1) / 2) * WINDOW_STEP)
    : [midpointOf(syllable.nucleus)];
  return centres.map((centre) => ({
    start: centre - unitLength / 2,
    end: centre + unitLength / 2,
    label: syllable.label,
  }));
}
