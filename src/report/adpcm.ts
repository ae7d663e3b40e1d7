/**
 * Adaptive differential coding at four bits a sample, after IMA ADPCM. Unlike MP3 or Opus it adds no delay, so a word
 * is cut on its very sample, and it codes an hour in seconds. The writer and the page share this file.
 */

/** 89 step sizes, each a tenth larger than the last, up to full scale. */
const STEPS = Int32Array.from({ length: 89 }, (_, index) => Math.round(32_767 / 1.1 ** (88 - index)));
const STEP_CHANGES = Int8Array.of(-1, -1, -1, -1, 2, 4, 6, 8);
const FULL_SCALE = 32_768;
const NEGATIVE = 8;

/** The state that coder and decoder keep in step. */
class Predictor {
  value = 0;
  stepIndex = 0;

  follow(code: number): void {
    const magnitude = code & 7;
    const change = ((2 * magnitude + 1) * STEPS[this.stepIndex]) >> 3;
    this.value += code & NEGATIVE ? -change : change;
    this.stepIndex = Math.min(STEPS.length - 1, Math.max(0, this.stepIndex + STEP_CHANGES[magnitude]));
  }
}

/** Codes samples with their peak brought near full scale, so that a quiet recording is as clear as a loud one. */
export function encodeAdpcm(samples: Float32Array): Uint8Array {
  let peak = 1e-4;
  for (let i = 0; i < samples.length; i++) peak = Math.max(peak, Math.abs(samples[i]));
  const gain = (0.8 * FULL_SCALE) / peak;
  const bytes = new Uint8Array(Math.ceil(samples.length / 2));
  const predictor = new Predictor();
  for (let i = 0; i < samples.length; i++) {
    const error = ((gain * samples[i]) | 0) - predictor.value;
    const code = Math.min(7, ((4 * Math.abs(error)) / STEPS[predictor.stepIndex]) | 0) | ((error >> 31) & NEGATIVE);
    predictor.follow(code);
    bytes[i >> 1] |= code << (4 * (i & 1));
  }
  return bytes;
}

export function decodeAdpcm(bytes: Uint8Array): Float32Array<ArrayBuffer> {
  const samples = new Float32Array(2 * bytes.length);
  const predictor = new Predictor();
  for (let i = 0; i < samples.length; i++) {
    predictor.follow(bytes[i >> 1] >> (4 * (i & 1)));
    samples[i] = predictor.value / FULL_SCALE;
  }
  return samples;
}
