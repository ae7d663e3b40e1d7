/** What the network learns from: each utterance's input, with the frames of its words and what is known of each. */
import { seededRandom } from "../../src/common/random.js";
import { spansWithin } from "../../src/common/span.js";
import { argMax } from "../../src/common/statistics.js";
import { contoursOf } from "../../src/prominence/plus/contours.js";
import { networkInput } from "../../src/prominence/plus/network.js";
import type { FrameTracks } from "../../src/signal/tracks.js";
import { withCurves } from "../../src/signal/workspace.js";
import { UtteranceFrames } from "../../src/speech/utterance-frames.js";
import { vowelsOf } from "../../src/speech/vowels.js";
import { punctuationFoldOf } from "./folds.js";
import { type FramedWord, type RetunedWord, retuned, type Sound } from "./retuning.js";
import { type LoadedSet, ratedSyllables } from "./speech-sets.js";
import { stressedVowel } from "./stress.js";
import { isPunctuated, type TranscribedFile } from "./transcribed.js";
import { oddsByLength } from "./tunes.js";

/** How many tunes each transcribed utterance is given, and the share of them that are heard in a room. */
const TUNES = 4;
const IN_ROOM = 0.35;

/** As scripts/models/fit-network.py reads it. No example holds people's labels of prominent words. */
export interface NetworkExample {
  readonly kind: "retuned" | "transcribed" | "rated";
  readonly language: string;
  readonly punctuationFold: string;
  /** As it was recorded and in a room, or one of the two. */
  readonly inputs: readonly Int16Array[];
  readonly words: readonly ((FramedWord | RetunedWord) & { readonly oddsByLength: number })[];
}

/** Each utterance as it was spoken, and with made-up tunes. */
export function transcribedExamples(file: TranscribedFile, inRooms: FrameTracks, seed: number): NetworkExample[] {
  const { language, tracks, utterances, hasPunctuation } = file;
  const random = seededRandom(seed);
  return utterances.flatMap((utterance) => {
    const [clean, inRoom] = [tracks, inRooms].map((own) => new UtteranceFrames(own, utterance));
    const words = utterance.words.map((word, i): FramedWord => {
      const vowels = word.vowels.map((vowel) => clean.rangeOf(vowel));
      return {
        ...clean.rangeOf(word),
        vowels,
        stressed: stressedVowel(language, word.label, vowels),
        punctuated: hasPunctuation && i + 1 < utterance.words.length ? isPunctuated(word) : undefined,
      };
    });
    const tunes = Array.from({ length: TUNES }, () =>
      retuned(clean, random() < IN_ROOM ? inRoom : clean, words, random),
    );
    return [
      exampleOf("transcribed", language, [clean, inRoom], words),
      ...tunes.map((tune) => exampleOf("retuned", language, [tune.sound], tune.words)),
    ];
  });
}

/** The utterances in which listeners rated the syllables, which tells the stressed one. */
export async function ratedExamples({ language, examples, copies }: LoadedSet): Promise<NetworkExample[]> {
  const inRooms = copies.slice(-examples.length);
  const result: NetworkExample[] = [];
  for (const [i, { voice, recording }] of examples.entries()) {
    const syllables = await ratedSyllables(recording);
    const vowels = vowelsOf(voice.phones ?? []);
    for (const utterance of syllables.length > 0 ? voice.utterances : []) {
      const sounds = [voice, inRooms[i].voice].map(({ tracks }) => new UtteranceFrames(tracks, utterance));
      const words = utterance.words.map((word): FramedWord => {
        const own = spansWithin(syllables, word);
        const strongest = own[argMax(own.map(({ rating }) => rating))];
        const [stressed] = own.length > 1 && strongest.rating > 0 ? spansWithin(vowels, strongest) : [];
        return {
          ...sounds[0].rangeOf(word),
          vowels: spansWithin(vowels, word).map((vowel) => sounds[0].rangeOf(vowel)),
          stressed: stressed && sounds[0].rangeOf(stressed),
        };
      });
      result.push(exampleOf("rated", language, sounds, words));
    }
  }
  return result;
}

function exampleOf(
  kind: NetworkExample["kind"],
  language: string,
  sounds: readonly Sound[],
  words: readonly FramedWord[],
): NetworkExample {
  return {
    kind,
    language,
    punctuationFold: punctuationFoldOf(language),
    inputs: sounds.map((own) => withCurves(() => networkInput(own.bands(), contoursOf(own, [], true), words).slice())),
    words: words.map((word) => ({ ...word, oddsByLength: oddsByLength(word) })),
  };
}
