/** Finds vowels: in a phone tier, whether it is in IPA, SAMPA or ARPAbet, or else in the sound. */
import { type Interval, type Span, spansWithin } from "../common/span.js";
import { clamp } from "../common/statistics.js";
import { FRAME_STEP, type FrameTracks, framesOf, timeOfFrame } from "../signal/tracks.js";
import type { Voice } from "./voice.js";

/** A vowel lasts while the vowel band keeps this share of its energy (6 dB down). */
const NUCLEUS_SHARE = 0.25;

const ARPABET_VOWEL = /^(a[aehowxy]|ax-?[hr]|e[hlmnry]|i[hxy]|o[wy]|u[hwx])[012]?$/i;
const ARPABET_CONSONANT = /^([bdfgklmnpqrstvwyz]|[cdhjstwz]h|[dn]x|ng|hv|[bdgkpt]cl)$/i;
/** No letter is a vowel in IPA and a consonant in SAMPA, or the other way round. */
const VOWEL_LETTER = /[aeiouyæøœɐɑɒɔɘəɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻᵿAEIOQUVY@{}&1236789]/u;
const SYLLABIC_MARK = /[\u0329\u030d=]/u;
/** A letter marked as a glide, and X-SAMPA's other diacritics, some of which reuse vowel letters. */
const NOT_A_NUCLEUS = /.(\u032f|\u0311|_\^)|_[^=]/gu;
/** Kaldi's mark of a phone's place in its word, and stress marks. */
const DECORATION = /_[BIES]$|[ˈˌ'"%\s]/gu;

/** The vowel that holds a unit's peak. */
export function accentedVowel({ tracks, phones = [] }: Voice, unit: Span & { readonly peak: number }): Span {
  const labelled = vowelsOf(spansWithin(phones, unit)).find(({ start, end }) => start <= unit.peak && unit.peak < end);
  return labelled ?? vowelAround(tracks, unit.peak, unit);
}

/** The loud stretch around an instant, kept within a word or syllable. */
export function vowelAround(tracks: FrameTracks, time: number, unit: Span): Span {
  const { from, to } = framesOf(tracks, unit);
  const band = tracks.vowelBand.subarray(from, to);
  const centre = clamp(Math.round((time - tracks.start) / FRAME_STEP) - from, 0, band.length - 1);
  let [first, last] = [centre, centre];
  while (band[first - 1] > NUCLEUS_SHARE * band[centre]) first--;
  while (band[last + 1] > NUCLEUS_SHARE * band[centre]) last++;
  const edge = (frame: number) => clamp(timeOfFrame(tracks, from + frame), unit.start, unit.end);
  return { start: edge(first - 0.5), end: edge(last + 0.5) };
}

/** The phones that can be a syllable's nucleus, labelled with their type. */
export function vowelsOf(phones: readonly Interval[]): Interval[] {
  const plain = phones.map(({ start, end, label }) => ({ start, end, label: label.replace(DECORATION, "") }));
  // Y and V are consonants in ARPAbet and vowels in SAMPA, so the alphabet is settled for the tier as a whole.
  const arpabetVowels = plain.filter(({ label }) => ARPABET_VOWEL.test(label));
  const others = plain.filter(({ label }) => isNucleus(label) && !ARPABET_VOWEL.test(label));
  const foreign = others.filter(({ label }) => !ARPABET_CONSONANT.test(label));
  return arpabetVowels.length > foreign.length ? arpabetVowels : plain.filter(({ label }) => isNucleus(label));
}

function isNucleus(label: string): boolean {
  const letters = label.normalize("NFD").replace(NOT_A_NUCLEUS, "");
  return VOWEL_LETTER.test(letters) || SYLLABIC_MARK.test(letters);
}
