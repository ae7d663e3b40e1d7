/** The groups of features that Al Moubayed et al. compare. */

/** By the words in a feature's name. A vowel's type belongs to none. */
const CUES = {
  duration: /duration|nuclei|syllable_count|letters|pause/,
  pitch: /pitch/,
  loudness: /energy|intensity|loudness/,
  tilt: /tilt|emphasis/,
};

export type CueName = keyof typeof CUES;
export const CUE_NAMES = Object.keys(CUES) as CueName[];

export function isAmongCues(feature: string, cues: readonly CueName[]): boolean {
  return cues.some((cue) => CUES[cue].test(feature));
}
