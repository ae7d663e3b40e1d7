/** RBF support vector machines, with the hinge loss or with least squares (Suykens & Vandewalle 1999). */
import { z } from "zod";
import { type Random, shuffled } from "../../common/random.js";
import { clamp, dot } from "../../common/statistics.js";
import { type FittedChain, perceptron } from "./chain.js";
import { KernelBasis, rbf } from "./kernel-basis.js";
import { type Learner, pooled, type Row } from "./learner.js";
import { addScaled, allRounded } from "./vectors.js";

interface FittedMachines {
  readonly gamma: number;
  readonly landmarks: readonly (readonly number[])[];
  /** The classes are ordered, so there is one machine for each step from a class to the next. */
  readonly machines: readonly { readonly weights: readonly number[]; readonly bias: number }[];
  /** From the machines' margins to probabilities (Platt 1999). */
  readonly calibration: FittedChain;
}

interface Sample {
  readonly point: Float64Array;
  readonly label: number;
}

/** A loss, as the best value of one dual variable given its sample's margin (Hsieh et al. 2008). */
type DualStep = (dual: number, margin: number, squaredNorm: number, cost: number) => number;

const hinge: DualStep = (dual, margin, squaredNorm, cost) => clamp(dual + (1 - margin) / squaredNorm, 0, cost);
const leastSquares: DualStep = (dual, margin, squaredNorm, cost) =>
  dual + (1 - margin - dual / cost) / (squaredNorm + 1 / cost);

/** The kernel is exact up to this many rows, and of this rank beyond, which keeps training linear in the rows. */
const RANK = 500;
const MAX_PASSES = 200;
/** Training ends when a pass moves the margins by less than this, as a root mean square. */
const TOLERANCE = 0.03;
const CALIBRATION_FOLDS = 3;

function machineLearner(step: DualStep): Learner<FittedMachines> {
  return {
    train(data, { cost = 1, kernelWidth = 1, random, progress }) {
      const { rows, labels } = pooled(data);
      // Standardised rows lie at a mean squared distance of twice their length.
      const gamma = 1 / (2 * data.inputs * kernelWidth ** 2);
      const basis = new KernelBasis(shuffled(rows, random), gamma, RANK);
      const samples = rows.map((row, index) => {
        progress((0.5 * index) / rows.length);
        return { point: basis.coordinates(row), label: labels[index] };
      });
      const fit = (part: readonly Sample[]) =>
        Array.from({ length: data.classes - 1 }, (_, below) => separate(part, below, step, cost, random));

      // Margins on the training rows themselves would make the probabilities too sure.
      const heldOut = Array.from({ length: CALIBRATION_FOLDS }, (_, fold) => {
        const inFold = (index: number) => Math.floor((index * CALIBRATION_FOLDS) / samples.length) === fold;
        const machines = fit(samples.filter((_, index) => !inFold(index)));
        progress(0.5 + (0.4 * (fold + 1)) / CALIBRATION_FOLDS);
        return {
          rows: samples.filter((_, index) => inFold(index)).map(({ point }) => marginsOf(machines, point)),
          labels: labels.filter((_, index) => inFold(index)),
        };
      });
      return {
        gamma,
        landmarks: basis.landmarks.map((landmark) => allRounded(landmark, 6)),
        machines: fit(samples).map(({ weights, bias }) => ({
          weights: allRounded(basis.landmarkWeights(weights), 6),
          bias,
        })),
        calibration: perceptron.train(
          { sequences: heldOut, ...calibrationShape(data.classes) },
          { penalty: 0.1, random, progress() {} },
        ),
      };
    },

    predictor(fitted, { classes }) {
      const landmarks = fitted.landmarks.map((landmark) => Float64Array.from(landmark));
      const machines = fitted.machines.map(({ weights, bias }) => ({ weights: Float64Array.from(weights), bias }));
      const calibrate = perceptron.predictor(fitted.calibration, calibrationShape(classes));
      const kernelOf = (row: Row) => new Float64Array(landmarks.map((landmark) => rbf(row, landmark, fitted.gamma)));
      return (rows) => calibrate(rows.map((row) => marginsOf(machines, kernelOf(row))));
    },

    schema: ({ inputs, classes }) =>
      z
        .object({
          gamma: z.number().positive(),
          landmarks: z.array(z.array(z.number()).length(inputs)).min(1),
          machines: z.array(z.object({ weights: z.array(z.number()), bias: z.number() })).length(classes - 1),
          calibration: perceptron.schema(calibrationShape(classes)),
        })
        .refine(({ landmarks, machines }) => machines.every(({ weights }) => weights.length === landmarks.length), {
          path: ["machines"],
          message: "not one weight a landmark",
        }),
  };
}

function calibrationShape(classes: number) {
  return { inputs: classes - 1, classes };
}

interface Machine {
  readonly weights: Float64Array;
  readonly bias: number;
}

function marginsOf(machines: readonly Machine[], point: Float64Array): Row {
  return Float64Array.from(machines, ({ weights, bias }) => dot(point, weights) + bias);
}

/** The hyperplane between the labels up to `below` and the rest, by dual coordinate descent. */
function separate(samples: readonly Sample[], below: number, step: DualStep, cost: number, random: Random): Machine {
  const weights = new Float64Array(samples[0].point.length);
  let bias = 0;
  const variables = samples.map(({ point, label }) => {
    // The bias is the weight of one more coordinate, which is always 1.
    return { point, sign: label > below ? 1 : -1, squaredNorm: dot(point, point) + 1, dual: 0 };
  });
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    let movement = 0;
    for (const variable of shuffled(variables, random)) {
      const { point, sign, squaredNorm, dual } = variable;
      variable.dual = step(dual, sign * (dot(point, weights) + bias), squaredNorm, cost);
      const change = sign * (variable.dual - dual);
      if (change === 0) continue;
      addScaled(weights, change, point);
      bias += change;
      movement += (change * squaredNorm) ** 2;
    }
    if (movement < TOLERANCE ** 2 * samples.length) break;
  }
  return { weights, bias };
}

export const svm = machineLearner(hinge);
export const lssvm = machineLearner(leastSquares);
