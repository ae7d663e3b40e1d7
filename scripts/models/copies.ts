/** Further versions of the labelled speech to fit to, since users bring neither careful times nor a studio. */
import type { Level, Span } from "../../src/common/span.js";
import type { AcousticModel } from "../../src/speech/aligner/acoustic-model.js";
import { type AlignedWord, alignPassages } from "../../src/speech/aligner/index.js";
import { utteranceOf } from "../../src/speech/utterances.js";
import type { Example, Voice } from "../../src/speech/voice.js";
import { degradedTracks } from "./rooms.js";
import type { LoadedSet } from "./speech-sets.js";

/** A set's last copies are those in a room, one for each example. */
export async function withCopies(sets: readonly LoadedSet[]): Promise<LoadedSet[]> {
  const result: LoadedSet[] = [];
  for (const [i, set] of sets.entries())
    result.push({ ...set, copies: [...set.examples.map(withAlignedTimes), ...(await inRooms(set, 100 + i))] });
  return result;
}

/** Each utterance's words as the aligner finds them, given the utterance as a sentence. */
export function alignWords(voice: Voice, model?: AcousticModel): (readonly (AlignedWord | undefined)[])[] {
  const passages = spansAround(voice).map((span, i) => ({
    span,
    tokens: voice.utterances[i].words.map(({ label }) => ({ label, kind: "word" as const })),
  }));
  return alignPassages(voice.tracks, passages, model).map(({ fits, words }) =>
    words.map((word) => (fits ? word : undefined)),
  );
}

/** Each utterance with half of the pause on either side. */
function spansAround({ utterances, tracks }: Voice): Span[] {
  const cuts = utterances.slice(1).map(({ start }, i) => (utterances[i].end + start) / 2);
  return [tracks.start, ...cuts].map((start, i) => ({ start, end: cuts[i] ?? tracks.end }));
}

async function inRooms({ examples }: LoadedSet, seed: number): Promise<Example[]> {
  const originals = examples.map(({ recording, voice }) => ({
    path: recording.replace(/\w+$/, "wav"),
    spans: spansAround(voice),
  }));
  const tracks = await degradedTracks(originals, seed);
  return examples.map((example, i) => ({ ...example, voice: { ...example.voice, tracks: tracks[i] } }));
}

/** An utterance is left out when the aligner misses any of its words. */
function withAlignedTimes(example: Example): Example {
  const { voice, reference } = example;
  const levels = new Map<Span, Level>();
  const utterances = alignWords(voice).flatMap((found, i) => {
    const words = found.filter((word) => word !== undefined);
    for (const [place, word] of words.entries()) levels.set(word, reference.levelOf(voice.utterances[i].words[place]));
    return words.length === found.length ? utteranceOf(words, words) : [];
  });
  return {
    ...example,
    voice: { ...voice, utterances },
    reference: { covers: () => true, levelOf: (word) => levels.get(word) ?? 0 },
  };
}
