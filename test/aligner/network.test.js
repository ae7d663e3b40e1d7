/** The kernels, against the same sums done plainly. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/common/random.js";
import { inputCountFor, layerOf, newSteps, ONE, runNetwork } from "../../src/signal/network.js";
import { withCurves } from "../../src/signal/workspace.js";
import { listen, WIDTH } from "../../src/speech/aligner/acoustic-model.js";
import { BUILT_IN_MODEL } from "../../src/speech/aligner/index.js";
import { example } from "../detection/support.js";
import { analyse } from "../support/sounds.js";

const shapes = fc.record({
  taps: fc.constantFrom(1, 3, 5),
  dilation: fc.integer({ min: 1, max: 8 }),
  stride: fc.integer({ min: 1, max: 2 }),
  rectified: fc.boolean(),
  residual: fc.boolean(),
});

test("a layer gives the convolution of its input, to the last bit but for rounding", () => {
  const [width, scale] = [16, 0.004];
  const property = fc.property(shapes, fc.integer({ min: 1, max: 21 }), fc.nat(), (given, count, seed) => {
    const shape = { ...given, residual: given.residual && given.stride === 1 };
    const { taps, dilation, stride } = shape;
    const random = seededRandom(seed);
    const weights = new Int8Array(width * taps * width).map(() => 254 * random() - 127);
    const biases = Array.from({ length: width }, () => random() - 0.5);
    const layer = layerOf({
      ...shape,
      weights: Buffer.from(weights.buffer).toString("base64"),
      scales: biases.map(() => scale),
      biases,
    });
    withCurves(() => {
      const input = newSteps(inputCountFor([layer], count), width);
      input.set(input.map(() => 4 * ONE * (random() - 0.5)));
      const output = runNetwork([layer], input);
      expect(output).toHaveLength(count * width);
      output.forEach((value, at) => {
        const [step, out] = [Math.floor(at / width), at % width];
        const inputAt = (tap, channel) => input[(step * stride + tap * dilation) * width + channel];
        let total = ONE * biases[out];
        for (let i = 0; i < taps * width; i++) {
          const weight = weights[(out >> 3) * 8 * taps * width + (i >> 1) * 16 + (out & 7) * 2 + (i & 1)];
          total += scale * weight * inputAt(Math.floor(i / width), i % width);
        }
        const expected =
          (shape.rectified ? Math.max(0, total) : total) + (shape.residual ? inputAt(taps >> 1, out) : 0);
        expect(Math.abs(value - expected)).toBeLessThan(0.51);
      });
    });
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
});

test("a step sounds the same in any span, and nearly so at any level", () => {
  const heard = (samples, span) => listen(BUILT_IN_MODEL, analyse(samples, { rate: example.sampleRate }), span);
  const whole = heard(example.samples, { start: -5, end: 60 });
  const part = heard(example.samples, { start: 3, end: 5 });
  expect(part.count).toBe(100);
  expect(part.vectors).toEqual(whole.vectors.subarray(150 * WIDTH, 250 * WIDTH));
  const faint = heard(
    example.samples.map((sample) => sample / 32),
    { start: 0.5, end: 2 },
  );
  const differences = faint.vectors.map((value, i) => Math.abs(value - whole.vectors[25 * WIDTH + i]));
  expect(differences.reduce((a, b) => a + b) / differences.length).toBeLessThan(ONE / 4);
});
