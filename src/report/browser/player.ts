import { durationOf, type Span } from "../../common/span.js";
import { CLIP_RATE } from "../dpcm.js";
import type { Utterance } from "./content.js";

/** Gets the time that is heard, and at last undefined. */
type Follower = (time: number | undefined) => void;

let context: AudioContext | undefined;
let playing: { readonly source: AudioBufferSourceNode; readonly follow: Follower } | undefined;

/** Plays a span of an utterance in place of whatever was playing. */
export function play(utterance: Utterance, span: Span, follow: Follower): void {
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
  source.addEventListener("ended", () => playing?.source === source && stop());
  source.start(0, span.start - utterance.start, durationOf(span));
  playing = { source, follow };

  const began = clock.currentTime;
  const tick = () => {
    if (playing?.source !== source) return;
    follow(span.start + clock.currentTime - began);
    requestAnimationFrame(tick);
  };
  tick();
}

export function stop(): void {
  playing?.source.stop();
  playing?.follow(undefined);
  playing = undefined;
}
