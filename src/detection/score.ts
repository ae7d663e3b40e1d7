/** The fourth step: from each voice's words or syllables to their labels. */
import { InputError } from "../common/errors.js";
import type { Interval } from "../common/span.js";
import { clamp } from "../common/statistics.js";
import { decodingOf, type ScoredUnit, type Scorer, type Voice } from "../speech/voice.js";
import type { DetectOptions } from "./options.js";
import { namesOf } from "./tier-names.js";
import type { DetectedTier, DetectedUnit, RecordedVoice, Recording, Word } from "./types.js";

/** A phrase ends where a boundary is at least this probable. */
export const PHRASE_END = 0.5;

export interface Scorers {
  readonly prominence: Scorer;
  /** Present when phrases are wanted. */
  readonly boundaries?: (voice: Voice, units: readonly (readonly Interval[])[]) => number[][];
}

export function scoreVoices(recording: Recording, scorers: Scorers, options: DetectOptions): DetectedTier[] {
  const names = namesOf(recording, options);
  return recording.voices.map((voice) => {
    if (options.decoding === "word" && !voice.hasWords) throw needsWords(voice, options);
    return {
      ...names(voice),
      voice,
      decoding: decodingOf(voice, options),
      cues: scorers.prominence.cues(voice),
      units: options.alignOnly ? [] : unitsOf(voice, scorers),
    };
  });
}

function needsWords({ speaker }: RecordedVoice, { lambda }: DetectOptions): InputError {
  const cause = speaker ? `tier "${speaker.tier.name}" has none` : "there is no annotation with any";
  const instead = lambda === undefined ? "" : ", with --delta in place of --lambda";
  return new InputError(
    `Word decoding needs timed words, and ${cause}. Give a transcript with --transcript, or use --decoding window${instead}.`,
  );
}

function unitsOf(voice: RecordedVoice, scorers: Scorers): DetectedUnit[] {
  const scored = scorers.prominence.score(voice);
  const boundaries = scorers.boundaries?.(voice, scored);
  let phrase = 1;
  return scored.flatMap((units, u) =>
    units.map((unit, i) => {
      const boundary = boundaries?.[u][i];
      const place = { utterance: u + 1, boundary, phrase: boundaries && phrase };
      if (boundary !== undefined && boundary >= PHRASE_END) phrase++;
      return detectedUnit(unit, voice.utterances[u].words[i], place);
    }),
  );
}

/** Spreading the unit would give every copy a hidden class of its own, and five times the memory. */
function detectedUnit(
  unit: ScoredUnit,
  word: Word | undefined,
  { utterance, boundary, phrase }: Pick<DetectedUnit, "utterance" | "boundary" | "phrase">,
): DetectedUnit {
  const { label, score, level, doubt, shares } = unit;
  const [annotation, alignment] = [word?.annotation, word?.alignment];
  // The user's times stand even where the word was measured on better ones, unless they were only made up.
  const { start, end } = annotation && alignment === undefined ? annotation : unit;
  return {
    start,
    end,
    label,
    peak: clamp(unit.peak, start, end),
    score,
    level,
    detected: level,
    doubt,
    shares,
    utterance,
    boundary,
    phrase,
    annotation,
    alignment,
  };
}
