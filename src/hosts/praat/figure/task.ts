/** Draw prominence: gathers what the figure shows. */
import { overlapping } from "../../../annotation/tier-content.js";
import { InputError } from "../../../common/errors.js";
import { durationOf, type Span } from "../../../common/span.js";
import type { Detector } from "../../../detection/detector.js";
import { surprisalTrack } from "../../../detection/frames.js";
import { DETECT_OPTIONS } from "../../../detection/options.js";
import { PUBLISHED_OPTIONS, windowSeconds } from "../../../prominence/options.js";
import { durationFactors, prominenceCurve } from "../../../prominence/published/decoding.js";
import { minMaxNormalised } from "../../../signal/contour.js";
import { UtteranceFrames } from "../../../speech/utterance-frames.js";
import type { Voice } from "../../../speech/voice.js";
import { findMarks } from "../marks.js";
import type { Job, Reply } from "../request.js";
import { busiest, rescoreWithCorrections } from "../rescore.js";
import { soundSpanOf, sourceOf } from "../source.js";
import { drawFigure } from "./drawing.js";
import { LONGEST_FIGURE } from "./layout.js";

export async function draw(job: Job): Promise<Reply> {
  const { request } = job;
  const whole = soundSpanOf(request);
  const [from, to] = [request.number("from"), request.number("to")];
  const wanted = to > from ? { start: Math.max(from, whole.start), end: Math.min(to, whole.end) } : whole;
  if (durationOf(wanted) < 0.05) {
    throw new InputError(`Choose at least 0.05 s of the sound, which runs from ${whole.start} to ${whole.end} s.`);
  }
  const span = { start: wanted.start, end: Math.min(wanted.end, wanted.start + LONGEST_FIGURE) };

  const source = await sourceOf(job);
  const marks = source.document && findMarks(source.document, request, span);
  const { detector, detection } = await rescoreWithCorrections(source, request, marks);
  const scored = busiest(detection.tiers, span);
  const { voice } = scored;
  const { focus, threshold = DETECT_OPTIONS.threshold.default } = detector.options;
  const givesProbabilities = detector.method !== "3pro";
  const script = drawFigure({
    span,
    sound: {
      id: request.number("sound"),
      isLong: request.text("soundType") === "LongSound",
      channel: voice.audio.isMix ? undefined : voice.channel,
      shift: voice.tracks.start - whole.start,
    },
    tracks: voice.tracks,
    curve: curveOf(voice, detector, span),
    units: overlapping(scored.units, span).map((unit) => ({
      ...unit,
      probability: givesProbabilities ? unit.score : undefined,
    })),
    sentences: voice.hasWords ? [] : overlapping(voice.speaker?.utterances ?? [], span),
    threshold: givesProbabilities && !focus ? threshold : undefined,
    erase: request.number("erase") === 1,
  });
  const note = `The figure shows the first ${LONGEST_FIGURE} s, which fill a page. Choose a time range for the rest.`;
  return { status: "done", detail: [marks?.note, span.end < wanted.end && note].filter(Boolean).join("\n"), script };
}

/** The paper's Y(t), from 0 to 1 in each utterance, for every frame of the tracks; NaN outside the utterances. */
function curveOf(voice: Voice, { model, options }: Detector, span: Span): Float32Array {
  const utterances = overlapping(voice.utterances, span);
  const surprisal = surprisalTrack({ ...voice, utterances }, model, options);
  const seconds = windowSeconds(options.window ?? PUBLISHED_OPTIONS.window.default);
  const curve = new Float32Array(surprisal.length).fill(Number.NaN);
  for (const utterance of utterances) {
    const frames = new UtteranceFrames(voice.tracks, utterance);
    frames.putBack(minMaxNormalised(prominenceCurve(frames.take(surprisal), durationFactors(frames), seconds)), curve);
  }
  return curve;
}
