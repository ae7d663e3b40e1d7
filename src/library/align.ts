/** Alignment for programs: a recording and its text in, timed words out, and no file written. */
import type { Interval } from "../common/span.js";
import { createDetector } from "../detection/detector.js";
import type { RecordingOptions } from "../detection/options.js";
import type { Word } from "../detection/types.js";
import type { InputOptions } from "../files/options.js";
import { type Speech, withSource } from "./speech.js";

export type AlignOptions = Pick<RecordingOptions, "tier" | "channel"> & Omit<InputOptions, "pitch">;

export interface TimedWord extends Interval {
  /** How surely it is heard at these times, from 0 to 1. Absent for a word that came with its times. */
  readonly alignment?: number;
}

export interface Alignment {
  /** One for each speaker. */
  readonly tiers: readonly { readonly name: string; readonly words: readonly TimedWord[] }[];
  /** What the command would tell its user, such as which sentences do not fit. */
  readonly notes: readonly string[];
}

/** Finds the times of the words of a transcript or of a tier of sentences. */
export async function align(input: string | Speech, options: AlignOptions = {}): Promise<Alignment> {
  const detector = await createDetector({ ...options, alignOnly: true });
  const { voices, notes } = (await withSource(input, options, (source) => detector.detect(source))).recording;
  const tiers = voices.map(({ wordTier, speaker, utterances }) => ({
    name: (wordTier ?? speaker?.tier)?.name ?? "",
    words: utterances.flatMap(({ words }) => words.map(timedWordOf)),
  }));
  return { tiers, notes };
}

function timedWordOf({ start, end, label, alignment }: Word): TimedWord {
  return { start, end, label, alignment: alignment?.() };
}
