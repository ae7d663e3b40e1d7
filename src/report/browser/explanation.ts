/** How a unit stands out, in a phonetician's measurements. */

import { counted } from "../../common/text-table.js";
import type { Unit } from "./content.js";
import { percent } from "./numbers.js";

/** Seconds. A shorter gap may be a stop's closure. */
const SHORTEST_PAUSE = 0.1;

export function explain({ contrasts, score, utterance }: Unit): string[] {
  const { pitch, range, intensity, length, pauseBefore = 0, pauseAfter = 0 } = contrasts;
  const { surprisalDecoding } = utterance.tier;
  const sentences = [
    surprisalDecoding === "word" && describeSurprisal(score),
    surprisalDecoding === "window" && describePeak(score),
    pitch !== undefined && comparePitch(Math.round(pitch)),
    range === undefined ? "No pitch was found in it" : describeRange(Math.round(range)),
    intensity !== undefined && compareIntensity(Math.round(intensity)),
    length !== undefined && `${length.toFixed(1)} times the expected length`,
    pauseBefore >= SHORTEST_PAUSE && `After a pause of ${Math.round(1000 * pauseBefore)} ms`,
    pauseAfter >= SHORTEST_PAUSE && `Before a pause of ${Math.round(1000 * pauseAfter)} ms`,
  ];
  return sentences.filter((sentence) => sentence !== false);
}

function describeSurprisal(deviations: number): string {
  const distance = `${Math.abs(deviations).toFixed(1)} standard deviations ${deviations < 0 ? "below" : "above"}`;
  return `Its surprisal is ${distance} the utterance’s mean`;
}

function describePeak(height: number): string {
  if (height <= 0) return "It holds no peak of surprisal";
  return `It holds a peak of surprisal, at ${percent(height, 1)} of the utterance’s highest`;
}

function comparePitch(semitones: number): string {
  if (semitones === 0) return "As high as its neighbours";
  return `${counted(Math.abs(semitones), "semitone")} ${semitones > 0 ? "above" : "below"} its neighbours`;
}

function describeRange(semitones: number): string {
  return semitones === 0 ? "Its pitch is level" : `Its pitch spans ${counted(semitones, "semitone")}`;
}

function compareIntensity(decibels: number): string {
  if (decibels === 0) return "As loud as its neighbours";
  return `${Math.abs(decibels)} dB ${decibels > 0 ? "louder" : "softer"} than its neighbours`;
}
