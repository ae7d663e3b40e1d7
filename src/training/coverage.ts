/** What the labels cover, and whether that is enough to learn from or to measure on. */
import { UNJUDGED } from "../common/confusion.js";
import { InputError } from "../common/errors.js";
import { counted } from "../common/text-table.js";
import { describeReference } from "./annotators.js";
import { type Case, type CaseOptions, focusOf } from "./cases.js";
import type { LabelledVoice, LeftOut } from "./examples.js";

export interface Coverage extends LeftOut {
  /** How the reference tiers were read, in words. */
  readonly reference: string;
  readonly unit: "word" | "syllable";
  readonly recordings: number;
  /** Those that have a name. */
  readonly speakers: number;
  /** The recordings in which nothing says who speaks. */
  readonly unnamedRecordings: number;
  readonly utterances: number;
  readonly units: number;
  readonly prominentUnits: number;
  /** The annotators are evenly split on these, so they count only against each annotator alone. */
  readonly tiedUnits: number;
  /** Left out, as `label` asks or, with `boundaries`, because nothing follows them. */
  readonly skippedUnits: number;
  /** With `focus`: the utterances that mark exactly one word. */
  readonly focusUtterances?: number;
}

type Cases = readonly Case<LabelledVoice>[];

export function checkLabels(cases: Cases, options: CaseOptions): void {
  const levels = new Set(cases.flatMap(({ judges }) => judges.flat()));
  const reference = describeReference(options);
  const lack = !levels.has(1) && !levels.has(2) ? "nothing" : levels.has(0) ? undefined : "everything";
  const marked = options.boundaries ? "ends a phrase" : "is prominent";
  if (lack) {
    throw new InputError(
      `By ${reference}, ${lack} ${marked}, but labels of both classes are needed. Is this the right tier?`,
    );
  }
  if (options.focus && cases.every((labelled) => focusOf(labelled) < 0)) {
    throw new InputError(`By ${reference}, no utterance has exactly one prominent word, which --focus needs.`);
  }
}

export function coverageOf(cases: Cases, leftOut: LeftOut, options: CaseOptions): Coverage {
  const examples = [...new Set(cases.map(({ example }) => example))];
  const distinct = (some: readonly LabelledVoice[], key: "speaker" | "recording") =>
    new Set(some.map((example) => example[key])).size;
  const countOf = (passes: (labelled: Cases[number], unit: number) => boolean) =>
    cases.reduce((total, labelled) => total + labelled.units.filter((_, unit) => passes(labelled, unit)).length, 0);
  const isJudged = (labels: readonly (readonly number[])[], unit: number) =>
    labels.some((own) => own[unit] !== UNJUDGED);
  const byWord = options.scoreBy !== "syllable" && examples.some(({ voice }) => voice.hasWords);
  return {
    reference: describeReference(options),
    unit: byWord ? "word" : "syllable",
    recordings: distinct(examples, "recording"),
    speakers: distinct(
      examples.filter(({ speaker }) => speaker),
      "speaker",
    ),
    unnamedRecordings: distinct(
      examples.filter(({ speaker }) => !speaker),
      "recording",
    ),
    utterances: cases.length,
    units: countOf(({ judges }, unit) => isJudged(judges, unit)),
    prominentUnits: countOf(({ truth }, unit) => truth[unit] > 0),
    tiedUnits: countOf(({ truth, byAnnotator }, unit) => truth[unit] === UNJUDGED && isJudged(byAnnotator, unit)),
    skippedUnits: countOf(({ byAnnotator }, unit) => !isJudged(byAnnotator, unit)),
    ...leftOut,
    ...(options.focus && { focusUtterances: cases.filter((labelled) => focusOf(labelled) >= 0).length }),
  };
}

/** What was counted, and what was left out. */
export function coverageText(coverage: Coverage, boundaries = false): string {
  const { unit, speakers, unnamedRecordings } = coverage;
  const share = Math.round((100 * coverage.prominentUnits) / coverage.units);
  const some = (count: number, noun: string, rest: string) => (count > 0 ? [`${counted(count, noun)}${rest}`] : []);
  const others = unnamedRecordings > 0 ? ` (${unnamedRecordings} of the recordings name none)` : "";
  const voices = speakers > 0 ? ` of ${counted(speakers, "speaker")}${others}` : "";
  const leftOut = [
    ...some(coverage.unlabelledUtterances, "utterance", " outside the labelled stretch (--all-labelled counts them)"),
    ...some(coverage.unlabelledRecordings, "recording", " with no such tier"),
    ...some(coverage.uncheckedRecordings, "result", " with 3PRO's own labels unchanged (--all-checked counts them)"),
    ...some(coverage.skippedUnits, unit, boundaries ? " at the end of a speaker's speech" : " skipped by --label"),
  ];
  return [
    `Reference: ${coverage.reference}`,
    `${counted(coverage.units, unit)} (${share}% ${boundaries ? "before a boundary" : "prominent"}) in ${counted(coverage.utterances, "utterance")}, ` +
      `from ${counted(coverage.recordings, "recording")}${voices}`,
    `Left out: ${leftOut.join("; ") || "nothing"}`,
    ...some(coverage.tiedUnits, unit, " left out of the joint reference").map((tied) => `Ties: ${tied}`),
  ].join("\n");
}
