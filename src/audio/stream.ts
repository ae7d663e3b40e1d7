/** Consecutive samples of one channel: floats with a full scale of 1, or 16-bit integers left unconverted for speed. */
export type Samples = Float32Array | Int16Array;

/** A recording, decoded block by block so that memory does not grow with its length. */
export interface AudioStream {
  readonly sampleRate: number;
  readonly channelCount: number;
  /** In seconds, when the header tells. Serves progress and limits; the blocks have the last word. */
  readonly duration?: number;
  /** The file, when nothing is held until `blocks` is read, so that another thread may read it instead. */
  readonly path?: string;
  /** One array a channel, valid until the next block is asked for. Read it once; leaving early releases the file. */
  readonly blocks: AsyncIterable<readonly Samples[]> | Iterable<readonly Samples[]>;
}
