/** The phrase boundaries of `detect --boundaries` against people's, beside the length of the pause alone. */
import { UNJUDGED } from "../common/confusion.js";
import { InputError } from "../common/errors.js";
import { mean } from "../common/statistics.js";
import { boundaryProbabilities } from "../detection/boundaries.js";
import { createDetector } from "../detection/detector.js";
import { RECORDING_OPTIONS } from "../detection/options.js";
import { PHRASE_END } from "../detection/score.js";
import type { Voice } from "../speech/voice.js";
import { type Case, casesOf } from "../training/cases.js";
import { checkLabels } from "../training/coverage.js";
import { loadExamples } from "../training/examples.js";
import { refuseMethodOptions } from "./checks.js";
import type { Experiment } from "./experiment.js";
import type { Marks } from "./marks.js";
import { aucOf } from "./metrics/agreement.js";
import { compareMethods, measuresOf } from "./metrics/measures.js";
import type { EvaluateOptions } from "./options.js";
import type { MethodResult } from "./types.js";

/** Seconds. A shorter gap between two words is no pause. */
const SHORTEST_PAUSE = 0.05;

export function boundariesExperiment(options: EvaluateOptions): Experiment {
  refuseMethodOptions(options, "is for prominence, and not for --boundaries");

  return async (inputs, runStage) => {
    const corpus = await runStage("Reading", (progress) => loadExamples(inputs, options, progress));
    const wordless = corpus.examples.find(({ voice }) => !voice.hasWords);
    if (wordless) {
      throw new InputError(
        `${wordless.recording}: Boundaries are scored between words, and it has none. Add a transcript.`,
      );
    }
    const cases = casesOf(corpus.examples, options);
    checkLabels(cases, options);

    const { scorer } = await createDetector({});
    const probabilities = byCase(cases, (voice) => boundaryProbabilities(voice, scorer.score(voice)));
    const pauses = byCase(cases, pausesAfter);
    const marks = new Map([
      ["boundaries", marksFrom(probabilities, PHRASE_END)],
      ["pause", marksFrom(pauses, options.minPause ?? RECORDING_OPTIONS.minPause.default)],
    ]);
    const resultOf = (name: string, own: Marks): MethodResult => ({
      ...measuresOf(cases, own, options),
      aucWithoutPause: aucWithoutPause(cases, own, pauses),
      ...(name === "pause" ? { baseline: true } : { baseline: false, model: "built-in" }),
    });
    const methods = Object.fromEntries([...marks].map(([name, own]) => [name, resultOf(name, own)]));
    return {
      options,
      labelled: corpus,
      cases,
      findings: { methods, comparisons: compareMethods(cases, marks, options) },
    };
  };
}

/** `valuesOf` gives a list for each of a voice's utterances. */
function byCase(cases: readonly Case[], valuesOf: (voice: Voice) => number[][]): number[][] {
  const voices = new Set(cases.map(({ example }) => example.voice));
  const values = new Map([...voices].map((voice) => [voice, valuesOf(voice)]));
  return cases.map(({ example, index }) => values.get(example.voice)?.[index] ?? []);
}

function pausesAfter({ utterances }: Voice): number[][] {
  return utterances.map(({ words }, u) =>
    words.map(({ end }, i) => Math.max(0, ((words[i + 1] ?? utterances[u + 1])?.start ?? Infinity) - end)),
  );
}

function marksFrom(scores: readonly (readonly number[])[], threshold: number): Marks {
  return scores.map((own) => own.map((score) => ({ score, level: score >= threshold ? 2 : 0 })));
}

function aucWithoutPause(cases: readonly Case[], marks: Marks, pauses: readonly (readonly number[])[]): number {
  const scores = marks.flat().map(({ score }) => score);
  const labelsBy = (judge: number) =>
    cases.flatMap(({ judges }, i) =>
      judges[judge].map((label, unit) => (pauses[i][unit] < SHORTEST_PAUSE ? label : UNJUDGED)),
    );
  return mean(cases[0].judges.map((_, judge) => aucOf(labelsBy(judge), scores)));
}
