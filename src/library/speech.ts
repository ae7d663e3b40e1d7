/** Speech that a program already holds in memory. */
import { InputError } from "../common/errors.js";
import type { Interval } from "../common/span.js";
import type { Source } from "../detection/types.js";

export interface Speech {
  /** One channel, with a full scale of 1 for floats. */
  readonly samples: Float32Array | Int16Array;
  /** In Hz. */
  readonly sampleRate: number;
  /** Words or sentences, in seconds from the first sample. Pauses may be left out, or have an empty label. */
  readonly words?: readonly Interval[];
}

export function sourceOfSpeech({ samples, sampleRate, words }: Speech): Source {
  if (!(samples instanceof Float32Array || samples instanceof Int16Array)) {
    throw new InputError("Give the path of a file, or an object whose samples are a Float32Array or an Int16Array.");
  }
  for (let i = 0; i < samples.length; i++) {
    if (!Number.isFinite(samples[i]))
      throw new InputError(`Sample ${i} is ${samples[i]}. Every sample must be finite.`);
  }
  const faulty =
    words?.findIndex(
      ({ start, end, label }) => !(Number.isFinite(end - start) && end >= start && typeof label === "string"),
    ) ?? -1;
  if (faulty >= 0) throw new InputError(`Word ${faulty} needs a start, an end that is not before it, and a label.`);

  const duration = samples.length / sampleRate;
  const annotations = words?.toSorted((a, b) => a.start - b.start);
  return {
    openAudio: async () => ({ sampleRate, channelCount: 1, duration, blocks: [[samples]] }),
    document: annotations && {
      format: "textgrid",
      start: 0,
      end: duration,
      media: [],
      tiers: [{ name: "words", kind: "interval", annotations }],
    },
  };
}
