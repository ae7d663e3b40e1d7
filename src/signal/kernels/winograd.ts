/** Winograd's F(2, 3): for three taps and a stride of one, two steps that lie `dilation` apart take four products, not six. */
import { multiply, SUMS, storeSums } from "./convolution";

/** Gives just what `convolve` does. `room` is for 4 rows of inputs for every two steps, and for 48 rows more. */
export function convolveInPairs(
  output: usize,
  outputs: i32,
  count: i32,
  input: usize,
  inputs: i32,
  dilation: i32,
  weights: usize,
  scales: usize,
  biases: usize,
  floor: f32,
  residual: usize,
  room: usize,
): void {
  const rowBytes = inputs << 1;
  const pairs = ((count + 2 * dilation - 1) / (2 * dilation)) * dilation;
  const rows = room + 32 * rowBytes;
  for (let pair = 0; pair < pairs; pair++)
    mixRows(rows + 4 * pair * rowBytes, input + stepOf(pair, dilation) * rowBytes, rowBytes, dilation * rowBytes);
  for (let first = 0; first < outputs; first += 8) {
    mixTaps(room, weights + 3 * first * rowBytes, 8 * rowBytes);
    const scale = scales + (first << 2);
    const bias = biases + (first << 2);
    for (let pair = 0; pair < pairs; pair += 4) {
      for (let part = 0; part < 4; part++)
        multiply(
          SUMS + 128 * part,
          rows + (4 * pair + part) * rowBytes,
          inputs,
          4 * rowBytes,
          1,
          0,
          room + 8 * part * rowBytes,
        );
      for (let own = 0; own < min(4, pairs - pair); own++) {
        const at = (stepOf(pair + own, dilation) * outputs + first) << 1;
        const sums = SUMS + (own << 5);
        storeSums(output, residual, at, earlySum(sums), earlySum(sums + 16), scale, bias, floor);
        storeSums(
          output,
          residual,
          at + ((dilation * outputs) << 1),
          lateSum(sums),
          lateSum(sums + 16),
          scale,
          bias,
          floor,
        );
      }
    }
  }
}

/** The earlier step of a pair. */
function stepOf(pair: i32, dilation: i32): i32 {
  return 2 * pair - (pair % dilation);
}

/** From four rows a, b, c, d: a - c, b + c, c - b, b - d. */
function mixRows(output: usize, input: usize, bytes: i32, stride: i32): void {
  const end = input + bytes;
  do {
    const b = v128.load(input + stride);
    const c = v128.load(input + 2 * stride);
    v128.store(output, i16x8.sub_sat_s(v128.load(input), c));
    v128.store(output + bytes, i16x8.add_sat_s(b, c));
    v128.store(output + 2 * bytes, i16x8.sub_sat_s(c, b));
    v128.store(output + 3 * bytes, i16x8.sub_sat_s(b, v128.load(input + 3 * stride)));
    input += 16;
    output += 16;
  } while (input < end);
}

/** From three taps f, g, h: f, f + g + h, f - g + h, h. */
function mixTaps(output: usize, weights: usize, bytes: i32): void {
  const end = weights + bytes;
  do {
    const f = v128.load(weights);
    const g = v128.load(weights + bytes);
    const h = v128.load(weights + 2 * bytes);
    v128.store(output, f);
    v128.store(output + bytes, i16x8.add(i16x8.add(f, h), g));
    v128.store(output + 2 * bytes, i16x8.sub(i16x8.add(f, h), g));
    v128.store(output + 3 * bytes, h);
    weights += 16;
    output += 16;
  } while (weights < end);
}

function earlySum(sums: usize): v128 {
  return i32x4.add(i32x4.shr_s(i32x4.add(v128.load(sums, 128), v128.load(sums, 256)), 1), v128.load(sums));
}

function lateSum(sums: usize): v128 {
  return i32x4.sub(i32x4.shr_s(i32x4.sub(v128.load(sums, 128), v128.load(sums, 256)), 1), v128.load(sums, 384));
}
