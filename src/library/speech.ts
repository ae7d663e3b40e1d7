/** Speech that a program already holds in memory. */
import type { AnnotationDocument } from "../annotation/model.js";
import { readTranscript } from "../annotation/transcripts.js";
import { InputError, UsageError } from "../common/errors.js";
import type { Interval } from "../common/span.js";
import type { Source } from "../detection/types.js";
import { withOneSource } from "../files/one-source.js";
import type { InputOptions } from "../files/options.js";
import { readUserFile } from "../files/read.js";

export interface Speech {
  /** One channel, with a full scale of 1 for floats. */
  readonly samples: Float32Array | Int16Array;
  /** In Hz. */
  readonly sampleRate: number;
  /** Words or sentences, in seconds from the first sample. Pauses may be left out, or have an empty label. */
  readonly words?: readonly Interval[];
  /** In place of `words`: what is said, as a plain transcript has it. */
  readonly text?: string;
}

/** Uses the recording that a path stands for, or speech in memory. */
export async function withSource<T>(
  input: string | Speech,
  options: InputOptions,
  use: (source: Source) => Promise<T>,
): Promise<T> {
  if (typeof input === "string") return withOneSource(input, options, use);
  if (options.audio || options.audioDir || options.pitch) {
    throw new UsageError("audio, audioDir and pitch go with a path, not with samples.");
  }
  return use(await sourceOfSpeech(input, options.transcript));
}

/** `transcript` is the path of a file. */
async function sourceOfSpeech(speech: Speech, transcript?: string): Promise<Source> {
  const { samples, sampleRate } = speech;
  if (!(samples instanceof Float32Array || samples instanceof Int16Array)) {
    throw new InputError("Give the path of a file, or an object whose samples are a Float32Array or an Int16Array.");
  }
  for (let i = 0; i < samples.length; i++) {
    if (!Number.isFinite(samples[i]))
      throw new InputError(`Sample ${i} is ${samples[i]}. Every sample must be finite.`);
  }
  const duration = samples.length / sampleRate;
  return {
    openAudio: async () => ({ sampleRate, channelCount: 1, duration, blocks: [[samples]] }),
    document: await documentOf(speech, duration, transcript),
  };
}

async function documentOf({ words, text }: Speech, duration: number, transcript?: string) {
  if ([words, text, transcript].filter((given) => given !== undefined).length > 1) {
    throw new UsageError("Give only one of words, text and transcript.");
  }
  if (transcript !== undefined) return readTranscript(readUserFile(transcript));
  if (text !== undefined) return readTranscript(Buffer.from(text));
  return words && documentOfWords(words, duration);
}

function documentOfWords(words: readonly Interval[], duration: number): AnnotationDocument {
  const faulty = words.findIndex(
    ({ start, end, label }) => !(Number.isFinite(end - start) && end >= start && typeof label === "string"),
  );
  if (faulty >= 0) throw new InputError(`Word ${faulty} needs a start, an end that is not before it, and a label.`);
  const annotations = words.toSorted((a, b) => a.start - b.start);
  const tiers = [{ name: "words", kind: "interval", annotations } as const];
  return { format: "textgrid", start: 0, end: duration, media: [], tiers };
}
