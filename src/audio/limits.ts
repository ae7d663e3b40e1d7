/** What no real recording exceeds, so that a damaged header cannot keep us busy or use up the memory. */
import { damaged, unusable } from "./errors.js";
import type { OpenFile } from "./file.js";
import type { AudioStream } from "./stream.js";

const MAX_HOURS = 48;
const MAX_GIGABYTES = 500;
const MAX_CHANNELS = 64;
const SAMPLE_RATES = { min: 4000, max: 768_000 };
/** Reading never waits, so Ctrl-C and a host program's own events get their turn only if we pause. */
const MAX_BUSY_MILLISECONDS = 100;

export function checkFileSize({ path, size }: OpenFile): void {
  if (size === 0) throw damaged(path, "it is empty");
  if (size > MAX_GIGABYTES * 1e9) throw unusable(path, `is over the limit of ${MAX_GIGABYTES} GB. Cut it into parts.`);
}

/** Refuses at once what the header gives away, and the rest while it is read. */
export function withinLimits(path: string, stream: AudioStream): AudioStream {
  const { sampleRate, channelCount, duration } = stream;
  if (!(channelCount > 0 && sampleRate > 0)) throw damaged(path, "its header gives no channels or no sampling rate");
  if (channelCount > MAX_CHANNELS) {
    throw unusable(path, `has ${channelCount} channels, over the limit of ${MAX_CHANNELS}. Export those with speech.`);
  }
  const { min, max } = SAMPLE_RATES;
  if (sampleRate < min || sampleRate > max) {
    throw unusable(path, `has a sampling rate of ${sampleRate} Hz, outside ${min} to ${max} Hz. Resample it.`);
  }
  const checkLength = (seconds: number) => {
    if (seconds === 0) throw unusable(path, "holds no samples. Record or export it again.");
    if (seconds > MAX_HOURS * 3600) throw unusable(path, `is over the limit of ${MAX_HOURS} hours. Cut it into parts.`);
  };
  if (duration !== undefined) checkLength(duration);

  async function* blocks() {
    let length = 0;
    let lastPause = Date.now();
    for await (const block of stream.blocks) {
      if (block[0].length === 0) continue;
      length += block[0].length;
      checkLength(length / sampleRate);
      yield block;
      if (Date.now() - lastPause < MAX_BUSY_MILLISECONDS) continue;
      await new Promise(setImmediate);
      lastPause = Date.now();
    }
    checkLength(length / sampleRate);
  }
  return { ...stream, blocks: blocks() };
}
