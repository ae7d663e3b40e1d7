/**
 * Tells speech from silence and noise. Speech is what lies around clear voicing that swells and fades. Every test is
 * relative and local, so the recording's level and the length of its silences do not matter.
 */
import { above, atLeast, type Curve, negated, oneMinus, over, plus, times } from "./arithmetic.js";
import { bridged, fillInBlocks, movingMaximum, movingMinimum, runMaximum, smoothed } from "./contour.js";
import type { FrameTracks } from "./tracks.js";
import { copyOf } from "./workspace.js";

const EVIDENCE = ["f0", "periodicity", "vowelBand", "energy"] as const;

const powerRatio = (decibels: number) => 10 ** (decibels / 10);

/** Noise is never this periodic for three frames on end. */
const CLEAR_PERIODICITY = 0.72;
/** A hum or a tone never rises this far above its surroundings. */
const MIN_SWELL = powerRatio(8);
/** How far below a vowel its own edges and consonants lie at most. */
const SPEECH_RANGE = powerRatio(32);
const ABOVE_NOISE = powerRatio(4);
/** In frames: how far consonants reach beyond the voicing, the longest stop closure, and the longest usual voicing. */
const REACH = 20;
const CLOSURE = 12;
const CONTEXT = 500;

/** No voice holds both its pitch and its energy within these ratios for this many frames on either side. */
const STEADY = { pitch: 1.01, energy: powerRatio(1), reach: 11 };

/** PAUSE, SOUND or VOICE for each frame. */
export function findActivity(tracks: Pick<FrameTracks, (typeof EVIDENCE)[number]>): Uint8Array {
  const activity = new Uint8Array(tracks.f0.length);
  fillInBlocks(activity, CONTEXT, (from, to) => {
    const [f0, periodicity, vowelBand, energy] = EVIDENCE.map((name) => copyOf(tracks[name].subarray(from, to)));
    const runs = swellingRuns(times(above(f0, 0), oneMinus(steadyTones(f0, energy))), vowelBand);
    const faint = over(runMaximum(energy, runs), SPEECH_RANGE);
    const noise = times(movingMinimum(energy, 2 * REACH), ABOVE_NOISE);
    // A hum that adjoins a vowel is part of its run, but much fainter.
    const voiceIn = (chosen: Curve) => times(chosen, above(energy, faint));
    const speechAround = (voice: Curve) => {
      const isLoudEnough = above(energy, atLeast(noise, movingMaximum(times(faint, voice), REACH)));
      return atLeast(voice, times(movingMaximum(voice, REACH), isLoudEnough));
    };

    const clear = runMaximum(above(movingMinimum(periodicity, 1), CLEAR_PERIODICITY), runs);
    // Rough or brief voicing counts only beside clear voicing.
    const voice = voiceIn(runMaximum(movingMaximum(speechAround(voiceIn(clear)), CLOSURE), runs));
    return plus(bridged(speechAround(voice), CLOSURE / 2), voice);
  });
  return activity;
}

/** Beeps and hums, with the few frames in which they begin and end. */
function steadyTones(f0: Curve, energy: Curve): Curve {
  const staysWithin = (curve: Curve, ratio: number) =>
    above(times(movingMinimum(curve, STEADY.reach), ratio), movingMaximum(curve, STEADY.reach));
  // A frame holds only a period or two of a low hum, which makes its energy ripple.
  const steady = times(staysWithin(f0, STEADY.pitch), staysWithin(smoothed(energy, 1.5), STEADY.energy));
  return movingMaximum(steady, STEADY.reach + 5);
}

/** The voiced runs whose peak stands out from the quietest frame near them, and is not lost beside the loudest. */
function swellingRuns(voiced: Curve, vowelBand: Curve): Curve {
  const peak = runMaximum(vowelBand, voiced);
  const quietest = negated(runMaximum(movingMaximum(negated(vowelBand), REACH), voiced));
  const loudest = runMaximum(movingMaximum(vowelBand, REACH), voiced);
  return times(above(peak, times(quietest, MIN_SWELL)), above(peak, over(loudest, SPEECH_RANGE)));
}
