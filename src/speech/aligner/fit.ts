/** Does a timed annotation fit its recording? A few stretches are heard, and more only in doubt. */
import { sampleOf } from "../../common/sample.js";
import { durationOf, overlapOf, type Span } from "../../common/span.js";
import { maximum, mean, sum } from "../../common/statistics.js";
import { activeShare, BAND_STEPS, type FrameTracks, MEL_BANDS, SOUND } from "../../signal/tracks.js";
import type { AcousticModel } from "./acoustic-model.js";
import {
  type Agreement,
  agreementOf,
  centringOffsetOf,
  hasLooseTimes,
  onsetStandingOf,
  supportOf,
} from "./agreement.js";
import { edgeFitOf } from "./offsets.js";
import { looksLikeSpeech } from "./spelling.js";
import { type Hearing, hearStretch, type Stretch, stretchesOf } from "./stretches.js";
import type { TimedText } from "./tokens.js";

/** In seconds: the least offset that is not mere looseness. Recognisers and subtitles are loose by nature. */
export const LEAST_OFFSET = { annotation: 0.12, transcript: 0.7 };
/** In seconds: a few edges may agree by chance, so their scatter counts as at least this. */
const LEAST_SCATTER = 0.05;
/** How many stretches are heard in doubt, and how many on end that are shifted or hold other speech show that a part does not fit. */
const [CLOSE_LOOK, LOST_PART] = [12, 3];
/** The places among those of the stretches that are heard after the first, the middle and the last. */
const SECOND_GLANCE = [3, 9];
/** In seconds: how far from its times a word is looked for. */
const SLACK = 0.5;
const OFFSETS_TRIED = 4;
/**
 * The support with which a text is heard; that with which it needs no second look, or is believed to lie elsewhere; and
 * that under which it is other speech, in clean sound and for each unit of murk.
 */
const SUPPORT = { heard: 6, sure: 16, least: -5.5, perMurk: 24 };
/** Texts that hold less than this share of the speech around them are picked from it, or too few to tell by. */
const PICKED = { share: 0.7, tooFew: 0.42, leastStanding: -10 };
/** Times that fall on the beginnings of words this surely are right, whatever the labels say. */
const SURE_ONSETS = 5.5;
/** Without the text, an offset is believed when so many runs of spans fit it this well, and this much better. */
const BY_EDGES = { runs: 10, fit: 0.55, gain: 0.4 };
/** The least share of the annotated time that holds speech. A sentence includes its pauses. */
const LEAST_SPOKEN = 0.15;
/** No word can be told in a hum with so much murk, nor when the upper bands lie so many doublings under the lower. */
const DELEXICALISED = { murk: 1.18, drop: 15 };

export type Verdict =
  /** The text is spoken at about its times. */
  | { readonly kind: "heard"; readonly agreement: Agreement }
  /** The text cannot be followed, but nothing speaks against the times. */
  | { readonly kind: "unheard" }
  /** It fits `offset` seconds later: all of it, or a part around the time `near`. */
  | { readonly kind: "shifted"; readonly offset: number; readonly near?: number }
  /** Other words are spoken at its times, or none. */
  | { readonly kind: "other speech" | "silence" };

/** `texts` are in time order. An offset under `leastOffset` seconds is looseness. */
export function judgeFit(
  model: AcousticModel,
  tracks: FrameTracks,
  texts: readonly TimedText[],
  leastOffset: number,
): Verdict {
  if (texts.length === 0) return { kind: "unheard" };
  const stretches = stretchesOf(texts);
  const sample = sampleOf(stretches, CLOSE_LOOK);
  const hear = (some: readonly Stretch[], shift = 0) =>
    some.map((stretch) => hearStretch(model, tracks, stretch, { shift, slack: SLACK }));
  const isOff = ({ offset, scatter, errors }: Agreement) =>
    Math.abs(offset) >
    leastOffset + (1.5 * Math.max(scatter, LEAST_SCATTER)) / Math.sqrt(Math.max(0.1, errors.length - 1));

  // Words that are picked from running speech would stray over the rest of it, so they are heard only at their times.
  const held = heldShare(sample, tracks);
  if (held < PICKED.share) {
    const { standing } = agreementOf(sample.map((stretch) => hearStretch(model, tracks, stretch, {})));
    if (standing > PICKED.leastStanding) return { kind: "unheard" };
  }

  const inOrder: Hearing[] = [];
  for (const places of [[0, sample.length >> 1, sample.length - 1], SECOND_GLANCE]) {
    for (const place of places) if (place < sample.length) inOrder[place] ??= hear([sample[place]])[0];
    const glance = inOrder.filter(Boolean);
    const agreement = agreementOf(glance);
    const isEachHeard = glance.every((hearing) => supportOf(agreementOf([hearing])) > 0);
    // Careful times can look loose in so small a sample, and refining them doubles the run's time.
    const isPlain =
      isEachHeard && supportOf(agreement) > SUPPORT.sure && !isOff(agreement) && !hasLooseTimes(agreement);
    if (isPlain) return { kind: "heard", agreement };
  }

  const hearings = sample.flatMap((stretch, place) => inOrder[place] ?? hear([stretch]));
  const here = agreementOf(hearings);
  const edges = edgeFitOf(texts, tracks);
  const offsets = supportOf(here) > SUPPORT.sure ? [] : edges.likelyOffsets(OFFSETS_TRIED);
  let best = here;
  for (const { seconds } of offsets) {
    const there = agreementOf(hear(sample, seconds));
    const isBetter = supportOf(there) > Math.max(SUPPORT.sure, supportOf(best) + SUPPORT.heard);
    if (isBetter) best = { ...there, offset: seconds + there.offset };
  }
  const isReadable = held > PICKED.tooFew && looksLikeSpeech(labelsOf(sample)) && !isDelexicalised(tracks, here);
  if (isReadable && best === here && hasLostPart(hearings)) return { kind: "other speech" };
  if (supportOf(best) > (isReadable ? SUPPORT.heard : SUPPORT.sure)) {
    const part = best === here ? shiftedPart(hearings, isOff) : undefined;
    if (part) return part;
    if (!isOff(best)) return { kind: "heard", agreement: best };
    return { kind: "shifted", offset: best.offset + centringOffsetOf(hear(sample, best.offset)) };
  }

  const [{ seconds, fit }] = offsets;
  const fitsBetter = edges.runs >= BY_EDGES.runs && fit > Math.max(BY_EDGES.fit, edges.asGiven + BY_EDGES.gain);
  if (fitsBetter && Math.abs(seconds) > leastOffset) return { kind: "shifted", offset: seconds };
  if (liesOnSilence(texts, tracks)) return { kind: "silence" };
  return { kind: isReadable && isOtherSpeech(here, hearings) ? "other speech" : "unheard" };
}

/** The share of the speech in and around the stretches that their texts hold. */
function heldShare(stretches: readonly Stretch[], tracks: FrameTracks): number {
  const texts = stretches.flatMap((stretch) => stretch.texts);
  const around = stretches.map(({ start, end }) => ({ start: start - SLACK, end: end + SLACK }));
  return spokenSeconds(texts, tracks) / spokenSeconds(around, tracks);
}

function spokenSeconds(spans: readonly Span[], tracks: FrameTracks): number {
  return sum(spans.map((span) => overlapOf(span, tracks) * activeShare(tracks, span, SOUND)));
}

function labelsOf(stretches: readonly Stretch[]): string[] {
  return stretches.flatMap(({ texts }) => texts.flatMap(({ tokens }) => tokens.map(({ label }) => label)));
}

function isDelexicalised({ bands }: FrameTracks, { murk }: Agreement): boolean {
  const frames = Array.from({ length: 200 }, (_, i) => Math.floor((i * bands.length) / MEL_BANDS / 200));
  const peaks = Array.from({ length: MEL_BANDS }, (_, band) =>
    maximum(frames.map((frame) => bands[frame * MEL_BANDS + band])),
  );
  const drop = (maximum(peaks) - mean(peaks.slice(MEL_BANDS / 2))) / BAND_STEPS;
  return murk > DELEXICALISED.murk || drop > DELEXICALISED.drop;
}

/** A recording with no speech at all is no reason to doubt its annotation. */
function liesOnSilence(texts: readonly TimedText[], tracks: FrameTracks): boolean {
  return spokenSeconds(texts, tracks) < LEAST_SPOKEN * sum(texts.map(durationOf)) && tracks.activity.some(Boolean);
}

/** As when a piece was cut out of the recording after it was annotated. */
function hasLostPart(hearings: readonly Hearing[]): boolean {
  const areLost = hearings.map((hearing) => isOtherSpeech(agreementOf([hearing]), [hearing]));
  return areLost.some((_, i) => areLost.slice(i, i + LOST_PART).filter(Boolean).length === LOST_PART);
}

/** The same for a piece so short that the words after it are still found. Undefined unless another part fits. */
function shiftedPart(hearings: readonly Hearing[], isOff: (agreement: Agreement) => boolean): Verdict | undefined {
  const agreements = hearings.map((hearing) => agreementOf([hearing]));
  const ways = agreements.map((one) => (isOff(one) && supportOf(one) > SUPPORT.heard ? Math.sign(one.offset) : 0));
  const first = ways.findIndex((_, i) => Math.abs(sum(ways.slice(i, i + LOST_PART))) === LOST_PART);
  if (first < 0) return undefined;
  const { offset } = agreementOf(hearings.slice(first, first + LOST_PART));
  const fits = (one: Agreement) =>
    supportOf(one) > SUPPORT.heard && !isOff(one) && isOff({ ...one, offset: one.offset - offset });
  return agreements.some(fits) ? { kind: "shifted", offset, near: hearings[first + 1].sounds.start } : undefined;
}

function isOtherSpeech(agreement: Agreement, hearings: readonly Hearing[]): boolean {
  const least = SUPPORT.least - SUPPORT.perMurk * agreement.murk;
  return supportOf(agreement, agreement.offset) < least && onsetStandingOf(hearings) < SURE_ONSETS;
}
