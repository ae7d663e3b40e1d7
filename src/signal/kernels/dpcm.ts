/** The coder of a report's sound. `report/dpcm.ts` describes the code, and decodes it. */
import { nearestIntegers } from "./lanes";

/** The bits of 2^-24, the smallest step, down to the third after the point. */
const SMALLEST_STEP: i32 = 103 << 3;

/** Codes blocks of 32 samples in 17 bytes each, in place. Takes and returns the value that the decoder has reached. */
export function encodeDpcm(input: usize, blocks: i32, reached: f32): f32 {
  let output = input;
  for (let block = 0; block < blocks; block++, input += 128, output += 17) {
    let largest = f32x4.splat(abs(load<f32>(input) - reached));
    for (let at: usize = 0; at < 112; at += 16) largest = f32x4.pmax(largest, changesAt(input + at));
    largest = f32x4.pmax(largest, changesAt(input + 108));
    largest = f32x4.pmax(largest, v128.shuffle<f32>(largest, largest, 2, 3, 0, 1));
    const needed = max(f32x4.extract_lane(largest, 0), f32x4.extract_lane(largest, 1)) / 6.99;
    const size = min(255, max(0, ((reinterpret<i32>(needed) + 0xfffff) >> 20) - SMALLEST_STEP));
    const step = reinterpret<f32>((size + SMALLEST_STEP) << 20);

    // Rounding the samples, and not their differences, keeps errors from adding up without any feedback.
    const origin = f32x4.splat(reached);
    const scale = f32x4.splat(1 / step);
    const early = sixteenLevels(input, origin, scale);
    const late = sixteenLevels(input + 64, origin, scale);
    const low = v128.and(differences(i8x16.splat(0), early), i8x16.splat(15));
    store<u8>(output, size);
    v128.store(output, v128.or(low, i8x16.shl(differences(early, late), 4)), 1);
    reached += nearest((load<f32>(input, 124) - reached) * (1 / step)) * step;
  }
  return reached;
}

function changesAt(samples: usize): v128 {
  return f32x4.abs(f32x4.sub(v128.load(samples, 4), v128.load(samples)));
}

/** Each sample in whole steps from the origin, modulo 256. */
function sixteenLevels(samples: usize, origin: v128, scale: v128): v128 {
  return i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_s(fourLevels(samples, origin, scale), fourLevels(samples + 16, origin, scale)),
    i16x8.narrow_i32x4_s(fourLevels(samples + 32, origin, scale), fourLevels(samples + 48, origin, scale)),
  );
}

function fourLevels(samples: usize, origin: v128, scale: v128): v128 {
  const steps = f32x4.mul(f32x4.sub(v128.load(samples), origin), scale);
  return v128.and(nearestIntegers(steps), i32x4.splat(255));
}

function differences(before: v128, levels: v128): v128 {
  const previous = i8x16.shuffle(before, levels, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
  return i8x16.sub(levels, previous);
}
