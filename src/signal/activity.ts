/**
 * Tells speech from silence and noise. Speech is what lies around clear voicing that swells and fades. Every test is
 * relative and local, so the recording's level and the length of its silences do not matter.
 */
import { maximum, minimum } from "../common/statistics.js";
import { type FrameRange, type FrameTracks, runsOf, SOUND, VOICE } from "./tracks.js";

type Evidence = Pick<FrameTracks, "f0" | "periodicity" | "vowelBand" | "energy">;

const powerRatio = (decibels: number) => 10 ** (decibels / 10);

/** Noise is never this periodic for this many frames. */
const CLEAR_PERIODICITY = 0.75;
const CLEAR_FRAMES = 3;
/** A hum or a tone never rises this far above its surroundings. */
const MIN_SWELL = powerRatio(8);
/** How far below a vowel its own edges and consonants lie at most. */
const SPEECH_RANGE = powerRatio(32);
const ABOVE_NOISE = powerRatio(4);
/** In frames: how far consonants reach beyond the voicing, and the longest stop closure. */
const REACH = 20;
const CLOSURE = 12;

export function findActivity(tracks: Evidence): Uint8Array {
  const activity = new Uint8Array(tracks.f0.length);
  const runs = runsOf(tracks.f0, { from: 0, to: activity.length });
  for (const run of runs) if (isClearVoice(tracks, run)) markSpeech(activity, tracks, run);
  // Rough or brief voicing counts only beside clear voicing.
  for (const run of runs) {
    const isBesideSpeech = maximum(around(activity, run, CLOSURE)) > 0;
    if (isBesideSpeech && maximum(around(activity, run, 0)) < VOICE && swells(tracks, run))
      markSpeech(activity, tracks, run);
  }
  const spoken = runsOf(activity, { from: 0, to: activity.length });
  for (let i = 1; i < spoken.length; i++) {
    if (spoken[i].from - spoken[i - 1].to <= CLOSURE) activity.fill(SOUND, spoken[i - 1].to, spoken[i].from);
  }
  return activity;
}

function around(track: Float32Array | Uint8Array, run: FrameRange, margin: number): ArrayLike<number> {
  return track.subarray(Math.max(0, run.from - margin), run.to + margin);
}

function isClearVoice(tracks: Evidence, run: FrameRange): boolean {
  let clear = 0;
  for (let frame = run.from; frame < run.to; frame++) if (tracks.periodicity[frame] > CLEAR_PERIODICITY) clear++;
  return clear >= CLEAR_FRAMES && swells(tracks, run);
}

function swells({ vowelBand }: Evidence, run: FrameRange): boolean {
  const peak = maximum(around(vowelBand, run, 0));
  const nearby = around(vowelBand, run, REACH);
  return peak > MIN_SWELL * minimum(nearby) && peak * SPEECH_RANGE > maximum(nearby);
}

/** Marks a voiced run, less any hum at its edges, and the sounds that adjoin it. */
function markSpeech(activity: Uint8Array, { energy }: Evidence, run: FrameRange): void {
  const faint = maximum(around(energy, run, 0)) / SPEECH_RANGE;
  let { from, to } = run;
  for (let frame = from; frame < to; frame++) if (energy[frame] > faint) activity[frame] = VOICE;
  while (energy[from] < faint) from++;
  while (energy[to - 1] < faint) to--;

  const quiet = Math.max(faint, ABOVE_NOISE * minimum(around(energy, run, REACH + CLOSURE)));
  for (let frame = Math.max(0, from - REACH); frame < Math.min(energy.length, to + REACH); frame++) {
    if (energy[frame] > quiet) activity[frame] ||= SOUND;
  }
}
