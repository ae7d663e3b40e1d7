/** Words and their vowels in a phonetician's units. What cannot be measured is undefined. */
import { durationOf, type Span } from "../common/span.js";
import { maximum, mean, median, minimum } from "../common/statistics.js";
import { semitones } from "../signal/contour.js";
import { FRAME_LENGTH } from "../signal/frame-measures.js";
import { BAND_STEPS, type FrameTracks, framesOf, MEL_BANDS, trackDuring } from "../signal/tracks.js";
import type { Voice } from "./voice.js";
import { accentedVowel } from "./vowels.js";

export interface Acoustics {
  /** In seconds. */
  readonly duration: number;
  /** In Hz, over the voiced frames. */
  readonly f0Mean?: number;
  readonly f0Max?: number;
  readonly f0Min?: number;
  /** In semitones: from the minimum to the maximum, and the mean and maximum above the speaker's median. */
  readonly f0Range?: number;
  readonly f0MeanRelative?: number;
  readonly f0MaxRelative?: number;
  /** In dB on Praat's scale, and above the speaker's median unit. */
  readonly intensity?: number;
  readonly intensityRelative?: number;
  /** The energy above 1 kHz against that below, in dB. */
  readonly tilt?: number;
}

export interface UnitMeasurements extends Acoustics {
  /** Seconds to the speaker's previous and next unit. */
  readonly pauseBefore?: number;
  readonly pauseAfter?: number;
  /** The vowel that holds the unit's peak. */
  readonly vowel?: Acoustics & Span;
}

/** Fewer voiced frames than this are more often a neighbour's edge or a stray than a pitch. */
const MIN_VOICED_FRAMES = 2;
/** Seconds. A single loud frame is the edge of a neighbour's vowel, in a word that has none of its own. */
const SHORTEST_VOWEL = 0.015;
/** Praat reads a sample as pascals, and measures from the threshold of hearing. */
const REFERENCE_POWER = 2e-5 ** 2;
/** The mel band that is centred on 1 kHz. */
const MIDDLE_BAND = 7;
const BAND_POWERS = Float64Array.from({ length: 256 }, (_, level) => 2 ** (level / BAND_STEPS));

/** `units` are all of a voice's words or syllables, in time order, since they also set the speaker's usual values. */
export function measureUnits(voice: Voice, units: readonly (Span & { readonly peak: number })[]): UnitMeasurements[] {
  const { tracks } = voice;
  const usualPitch = semitones(median(voicedDuring(tracks, units)));
  const usualIntensity = median(units.flatMap((unit) => intensityOf(tracks, unit) ?? []));

  function acousticsOf(span: Span): Acoustics {
    const own = pitchAndIntensityOf(tracks, span);
    if (own.intensity === undefined) return own;
    Object.assign(own, { intensityRelative: own.intensity - usualIntensity, tilt: tiltOf(tracks, span) });
    if (own.f0Mean === undefined || own.f0Max === undefined) return own;
    return Object.assign(own, {
      f0MeanRelative: semitones(own.f0Mean) - usualPitch,
      f0MaxRelative: semitones(own.f0Max) - usualPitch,
    });
  }

  return units.map((unit, i) => {
    const own = acousticsOf(unit);
    const { start, end } = accentedVowel(voice, unit);
    const isHeard = own.intensity !== undefined && end - start > SHORTEST_VOWEL;
    return Object.assign(own, {
      pauseBefore: gapBetween(units[i - 1], unit),
      pauseAfter: gapBetween(unit, units[i + 1]),
      vowel: isHeard ? Object.assign(acousticsOf({ start, end }), { start, end }) : undefined,
    });
  });
}

/** The measurements that are quick to take, and need no other unit. */
export function pitchAndIntensityOf(tracks: FrameTracks, span: Span): Acoustics {
  const [duration, intensity] = [durationOf(span), intensityOf(tracks, span)];
  const voiced = intensity === undefined ? [] : voicedDuring(tracks, [span]);
  if (voiced.length < MIN_VOICED_FRAMES) return { duration, intensity };
  const [f0Mean, f0Max, f0Min] = [mean(voiced), maximum(voiced), minimum(voiced)];
  return { duration, intensity, f0Mean, f0Max, f0Min, f0Range: semitones(f0Max) - semitones(f0Min) };
}

export function gapBetween(earlier: Span | undefined, later: Span | undefined): number | undefined {
  return earlier && later && Math.max(0, later.start - earlier.end);
}

function voicedDuring(tracks: FrameTracks, spans: readonly Span[]): number[] {
  const voiced: number[] = [];
  for (const span of spans) {
    const { from, to } = framesOf(tracks, span);
    for (let frame = from; frame < to; frame++) if (tracks.f0[frame] > 0) voiced.push(tracks.f0[frame]);
  }
  return voiced;
}

/** Undefined outside the recording, and below 0 dB, where a 16-bit file holds nothing but zeros and dither. */
function intensityOf(tracks: FrameTracks, span: Span): number | undefined {
  if (span.end <= tracks.start || span.start >= tracks.end) return undefined;
  const power = mean(trackDuring(tracks, "energy", span)) / FRAME_LENGTH;
  return power > REFERENCE_POWER ? decibels(power / REFERENCE_POWER) : undefined;
}

function tiltOf(tracks: FrameTracks, span: Span): number {
  const { bands } = tracks;
  const { from, to } = framesOf(tracks, span);
  let [low, high] = [0, 0];
  for (let at = from * MEL_BANDS; at < to * MEL_BANDS; at += MEL_BANDS) {
    const half = BAND_POWERS[bands[at + MIDDLE_BAND]] / 2;
    for (let band = 0; band < MIDDLE_BAND; band++) low += BAND_POWERS[bands[at + band]];
    for (let band = MIDDLE_BAND + 1; band < MEL_BANDS; band++) high += BAND_POWERS[bands[at + band]];
    low += half;
    high += half;
  }
  return decibels(high / low);
}

function decibels(ratio: number): number {
  return 10 * Math.log10(ratio);
}
