/** What the labels cover, and whether that is enough to learn from or to measure on. */
import { InputError } from "../common/errors.js";
import { counted } from "../common/text-table.js";
import { describeReference } from "./annotators.js";
import { type Case, type CaseOptions, focusOf } from "./cases.js";
import type { Labelled } from "./examples.js";

export interface Coverage {
  /** How the reference tiers were read, in words. */
  readonly reference: string;
  readonly unit: "word" | "syllable";
  readonly recordings: number;
  readonly speakers: number;
  readonly utterances: number;
  readonly units: number;
  readonly prominentUnits: number;
  /** Left out, since they hold no reference label. */
  readonly unlabelledUtterances: number;
  /** Left out, since they have no reference tier. */
  readonly unlabelledRecordings: number;
  /** With `focus`: the utterances that mark exactly one word. */
  readonly focusUtterances?: number;
}

export function checkLabels(cases: readonly Case[], options: CaseOptions): void {
  const levels = cases.flatMap(({ truth, union }) => union ?? truth);
  const reference = describeReference(options);
  if (levels.every((level) => level === 0)) {
    throw new InputError(
      `By ${reference}, nothing is prominent, but labels of both classes are needed. Check the tier.`,
    );
  }
  if (cases.every(({ judges }) => judges.every((judge) => !judge.includes(0)))) {
    throw new InputError(
      `By ${reference}, everything is prominent, but labels of both classes are needed. ` +
        'Any label counts as prominent, except 0, "-", "no" and pause labels. Is this the right tier?',
    );
  }
  if (options.focus && cases.every((labelled) => focusOf(labelled) < 0)) {
    throw new InputError(`By ${reference}, no utterance has exactly one prominent word, which --focus needs.`);
  }
}

export function coverageOf(cases: readonly Case[], labelled: Labelled, options: CaseOptions): Coverage {
  const { examples, unlabelledUtterances, unlabelledRecordings } = labelled;
  const levels = cases.flatMap(({ truth }) => truth);
  const byWord = options.scoreBy !== "syllable" && examples.some(({ voice }) => voice.hasWords);
  return {
    reference: describeReference(options),
    unit: byWord ? "word" : "syllable",
    recordings: new Set(examples.map(({ recording }) => recording)).size,
    speakers: new Set(examples.map(({ speaker }) => speaker)).size,
    utterances: cases.length,
    units: levels.length,
    prominentUnits: levels.filter((level) => level > 0).length,
    unlabelledUtterances,
    unlabelledRecordings,
    ...(options.focus && { focusUtterances: cases.filter((labelled) => focusOf(labelled) >= 0).length }),
  };
}

/** What was counted, and what was left out. */
export function coverageText(coverage: Coverage): string {
  const { unlabelledUtterances, unlabelledRecordings } = coverage;
  const share = Math.round((100 * coverage.prominentUnits) / coverage.units);
  const lines = [
    `Reference: ${coverage.reference}`,
    `${counted(coverage.units, coverage.unit)} (${share}% prominent) in ${counted(coverage.utterances, "utterance")}, ` +
      `from ${counted(coverage.recordings, "recording")} of ${counted(coverage.speakers, "speaker")}`,
    `Left out: ${counted(unlabelledUtterances, "utterance")} with no label` +
      (unlabelledUtterances > 0 ? " (--all-labelled counts them)" : "") +
      (unlabelledRecordings > 0 ? `, and ${counted(unlabelledRecordings, "recording")} with no such tier` : ""),
  ];
  return lines.join("\n");
}
