import { durationOf, type Span } from "../../common/span.js";
import { CLIP_RATE } from "../page-data.js";
import type { Utterance } from "./content.js";

let context: AudioContext | undefined;
let playing: AudioBufferSourceNode | undefined;

/** Plays a span of an utterance in place of whatever was playing. `follow` gets the time heard, then undefined. */
export function play(utterance: Utterance, span: Span, follow: (time: number | undefined) => void): void {
  stop();
  const { samples } = utterance.signals();
  if (samples.length === 0) return;
  // Browsers let sound start only after a click or a key.
  context ??= new AudioContext();
  const clock = context;
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: CLIP_RATE });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(clock, { buffer });
  source.connect(clock.destination);
  source.addEventListener("ended", () => playing === source && stop());
  source.start(0, span.start - utterance.start, durationOf(span));
  playing = source;

  const began = clock.currentTime;
  const tick = () => {
    follow(playing === source ? span.start + clock.currentTime - began : undefined);
    if (playing === source) requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}

export function stop(): void {
  playing?.stop();
  playing = undefined;
}
