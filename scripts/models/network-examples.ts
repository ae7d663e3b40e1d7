/** What the network learns from: each utterance's input, with the frames of its words and what is known of each. */
import { readFileSync } from "node:fs";
import { readAnnotation } from "../../src/annotation/document.js";
import { type Span, spansWithin } from "../../src/common/span.js";
import { argMax, dot, logistic, sum } from "../../src/common/statistics.js";
import { contoursOf } from "../../src/prominence/plus/contours.js";
import { createMeasurer } from "../../src/prominence/plus/measurements.js";
import { coefficientsOf, rowsOf } from "../../src/prominence/plus/model.js";
import { networkInput } from "../../src/prominence/plus/network.js";
import { PROMINENT_WEIGHT } from "../../src/prominence/plus/training-data.js";
import type { FrameRange, FrameTracks } from "../../src/signal/tracks.js";
import { withCurves } from "../../src/signal/workspace.js";
import { UtteranceFrames } from "../../src/speech/utterance-frames.js";
import type { Utterance } from "../../src/speech/voice.js";
import { vowelsOf } from "../../src/speech/vowels.js";
import { fitProminence, frontEndFor } from "./fit-plus.js";
import { punctuationFoldOf } from "./folds.js";
import type { LoadedSet } from "./speech-sets.js";
import { stressedVowel } from "./stress.js";
import { isPunctuated, type TranscribedFile } from "./transcribed.js";

/** As scripts/models/fit-network.py reads it. */
export interface NetworkExample {
  readonly isLabelled: boolean;
  /** As it was recorded, and in a room. */
  readonly inputs: readonly Int16Array[];
  readonly vowels?: readonly FrameRange[];
  readonly words: readonly (FrameRange & WordTargets)[];
}

interface WordTargets {
  /** The probability that it is prominent, and how much that counts. */
  readonly accent: number;
  readonly weight: number;
  readonly stressed?: Span | FrameRange;
  readonly punctuated?: boolean;
}

/** The regression on words labels the transcribed speech, which is eight times as much as people have labelled. */
export function taughtExamples(
  files: readonly (TranscribedFile & { readonly inRooms: FrameTracks })[],
  sets: readonly LoadedSet[],
  fold?: string,
): NetworkExample[] {
  const measure = createMeasurer(frontEndFor(sets));
  const teacher = fitProminence(sets, measure, "word").regression;
  const coefficients = coefficientsOf(teacher);
  return files.flatMap(({ language, tracks, inRooms, utterances, hasPunctuation }) =>
    utterances.map((utterance) => {
      const rows = rowsOf(measure(tracks, utterance, "word"), teacher.terms);
      const showsPunctuation = hasPunctuation && punctuationFoldOf(language) !== fold;
      const targets = utterance.words.map((word, i) => ({
        accent: logistic(dot(rows[i], coefficients)),
        weight: 1,
        stressed: stressedVowel(language, word.label, word.vowels),
        punctuated: showsPunctuation && i + 1 < rows.length ? isPunctuated(word) : undefined,
      }));
      const vowels = utterance.words.flatMap((word) => word.vowels);
      return { isLabelled: false, ...exampleOf([tracks, inRooms], utterance, targets, vowels) };
    }),
  );
}

export async function labelledExamples(set: LoadedSet): Promise<NetworkExample[]> {
  const inRooms = set.copies.slice(-set.examples.length);
  const count = sum(set.examples.flatMap(({ voice }) => voice.utterances.map(({ words }) => words.length)));
  const examples: NetworkExample[] = [];
  for (const [i, { voice, reference, recording }] of set.examples.entries()) {
    const syllables = await ratedSyllables(recording);
    const vowels = vowelsOf(voice.phones ?? []);
    for (const utterance of voice.utterances) {
      const accents = utterance.words.map((word) => Number(reference.levelOf(word) > 0));
      // The words before a focus may carry an ordinary accent.
      const firstKnown = set.focus ? accents.lastIndexOf(1) : 0;
      const targets = utterance.words.map((word, place) => {
        const own = spansWithin(syllables, word);
        const strongest = own[argMax(own.map(({ rating }) => rating))];
        const weight = (set.words / count) * (accents[place] ? PROMINENT_WEIGHT : 1);
        return {
          accent: accents[place],
          weight: firstKnown >= 0 && place >= firstKnown ? weight : 0,
          stressed: own.length > 1 && strongest.rating >= 0.7 ? spansWithin(vowels, strongest)[0] : undefined,
        };
      });
      examples.push({ isLabelled: true, ...exampleOf([voice.tracks, inRooms[i].voice.tracks], utterance, targets) });
    }
  }
  return examples;
}

/** Listeners' ratings from 0 to 3, or else their levels from 0 to 2. Empty where the set has neither. */
export async function ratedSyllables(recording: string): Promise<(Span & { readonly rating: number })[]> {
  const { tiers } = await readAnnotation(readFileSync(recording.replace(/\w+$/, "TextGrid")), "textgrid");
  const [tier] = ["gold-syllables-rating", "gold-syllables"].flatMap((name) =>
    tiers.filter((one) => one.name === name),
  );
  return (tier?.annotations ?? []).flatMap(({ start, end, label }) =>
    label ? { start, end, rating: Number(label) } : [],
  );
}

function exampleOf(
  versions: readonly FrameTracks[],
  utterance: Utterance,
  targets: readonly (WordTargets & { readonly stressed?: Span })[],
  vowels?: readonly Span[],
): Omit<NetworkExample, "isLabelled"> {
  const frames = versions.map((tracks) => new UtteranceFrames(tracks, utterance));
  const rangeOf = (span: Span) => frames[0].rangeOf(span);
  const ranges = utterance.words.map(rangeOf);
  return {
    inputs: frames.map((own) => withCurves(() => networkInput(own.bands(), contoursOf(own, [], true), ranges).slice())),
    vowels: vowels?.map(rangeOf),
    words: targets.map((own, i) => ({ ...own, ...ranges[i], stressed: own.stressed && rangeOf(own.stressed) })),
  };
}
