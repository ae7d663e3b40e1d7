import { InputError } from "../common/errors.js";
import { durationOf, overlapOf, type Span } from "../common/span.js";

/** Seconds by which a last word or sentence may overhang the audio, as recognisers and codecs make it do. */
const OVERHANG = 0.25;

/** Refuses words or sentences that have no audio, since leaving them unmarked would call them not prominent. */
export function refuseCutOff(spans: readonly Span[], audio: Span): void {
  const lost = spans.filter((span) => {
    const heard = overlapOf(span, audio);
    return span.start >= audio.end || span.end < audio.start || durationOf(span) - heard > Math.max(OVERHANG, heard);
  });
  if (lost.length === 0) return;
  const [first, last] = [lost[0], lost[lost.length - 1]];
  const cause =
    last.end > audio.end
      ? `it runs to ${last.end.toFixed(2)} s, and the audio is cut short at ${audio.end.toFixed(2)} s`
      : `it begins at ${first.start.toFixed(2)} s, and the audio only at ${audio.start.toFixed(2)} s`;
  throw new InputError(
    `The annotation does not fit the recording: ${cause}. ` +
      "Copy the whole recording again, or check that it is the right one and that the times are not shifted.",
  );
}
