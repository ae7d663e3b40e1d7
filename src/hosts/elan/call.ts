/** What ELAN asks of the recognizer: the parameters on standard input, and the tier files that they name. */
import { existsSync, statSync, utimesSync } from "node:fs";
import sax from "sax";
import type { Annotation, AnnotationDocument, Tier } from "../../annotation/model.js";
import { InputError } from "../../common/errors.js";
import { checkOptions } from "../../common/option-table.js";
import { durationOf, spansWithin } from "../../common/span.js";
import { maximum } from "../../common/statistics.js";
import type { DetectOptions } from "../../detection/options.js";
import { whereAllowed } from "../../files/permissions.js";
import { readUserFile } from "../../files/read.js";
import { changedSettings, type FILES, SETTINGS } from "./parameters.js";
import { readTierFile } from "./tier-file.js";

export interface Call {
  readonly audioPath: string;
  readonly outputPath: string;
  /** Seconds into the audio at which the tiers' clock reads 0. */
  readonly offset: number;
  /** Absent when no tier is chosen. */
  readonly document?: AnnotationDocument;
  readonly options: DetectOptions;
}

/** ELAN does not pass the tiers' names. The first of these says nothing about its content, which then decides. */
const [UNITS, PARENT] = ["chosen", "utterances"];

/** A message or a citation without our names for the tiers, which mean nothing to the user. */
export function inUsersTerms(message: string): string {
  return message
    .replace(new RegExp(`([Tt])ier "(?:${UNITS}|${PARENT})"`, "g"), "$1he chosen tier")
    .replace(new RegExp(`, (?:tier ${UNITS}|utterance-tier ${PARENT})`), "");
}

export function readCall(values: ReadonlyMap<string, string>): Call {
  const pathOf = (id: keyof typeof FILES) => values.get(id) || undefined;
  const [audioPath, outputPath] = [pathOf("audio"), pathOf("output")];
  if (!audioPath) throw new InputError("No recording is chosen. Link one under Edit > Linked Files, and choose it.");
  if (!outputPath) throw new InputError("No output file is named. Name one, or leave it to ELAN.");
  if (outputPath === pathOf("words") || outputPath === pathOf("utterances") || holdsOtherWork(outputPath)) {
    throw new InputError(`The output would overwrite ${outputPath}. Choose another name, or leave it to ELAN.`);
  }
  const settings = changedSettings(values);
  checkOptions(SETTINGS, settings);
  const { offset = 0, ...options } = settings;
  const { document, ...chosen } = documentOf(annotationsIn(pathOf("words")), annotationsIn(pathOf("utterances")));
  return {
    audioPath,
    outputPath,
    offset: offset / 1000,
    document,
    options: { ...options, ...chosen, model: pathOf("model") },
  };
}

/** Even after a failure ELAN offers to load the empty file that it made, unless that is older than the run. */
export function withdrawOutput(values: ReadonlyMap<string, string>): void {
  const path = values.get("output");
  whereAllowed(() => path && statSync(path).size === 0 && utimesSync(path, 0, 0));
}

/** ELAN makes an empty file, and offers the same one again for the next run. */
function holdsOtherWork(path: string): boolean {
  const text = existsSync(path) ? readUserFile(path).toString() : "";
  return text !== "" && readTierFile(text) === undefined;
}

export function parametersIn(xml: string): Map<string, string> {
  const values = new Map<string, string>();
  const parser = sax.parser(true);
  let name: string | undefined;
  parser.onopentag = (tag) => {
    name = tag.name === "param" ? String(tag.attributes.name) : undefined;
  };
  parser.onclosetag = () => {
    name = undefined;
  };
  parser.ontext = (text) => name && values.set(name, (values.get(name) ?? "") + text);
  parser.onerror = () => {
    throw new InputError("The parameters on standard input are not ELAN's XML. Run this from its Recognizers tab.");
  };
  parser.write(xml).close();
  return values;
}

function annotationsIn(path: string | undefined): Annotation[] {
  if (!path) return [];
  const spans = readTierFile(readUserFile(path).toString());
  if (!spans) throw new InputError(`${path} is not an XML tier file. Choose a tier of the open document instead.`);
  if (spans.length === 0) throw new InputError("The chosen tier has no annotations. Choose the tier with the text.");
  return spans.map((span, index) => ({ ...span, id: `a${index}` }));
}

/** The tiers as they would stand in the EAF, with the options that choose them. */
function documentOf(units: readonly Annotation[], parents: readonly Annotation[]) {
  const document = (...tiers: Tier[]): AnnotationDocument => {
    const ends = tiers.flatMap(({ annotations }) => annotations.map(({ end }) => end));
    return { format: "eaf", tiers, media: [], start: 0, end: maximum(ends) };
  };
  if (units.some(({ label }) => label.trim())) {
    const words: Tier = { name: UNITS, kind: "interval", annotations: withInterpolation(units, parents) };
    const parent: Tier = { name: PARENT, kind: "interval", annotations: parents };
    const tiers = parents.length > 0 ? [parent, { ...words, parent: PARENT }] : [words];
    return { document: document(...tiers), tier: [UNITS] };
  }
  // Selections, and segments not yet transcribed, still say where to look.
  const annotations = parents.length > 0 ? parents : units;
  if (annotations.length === 0) return { document: undefined };
  return { document: document({ name: PARENT, kind: "interval", annotations }), utteranceTier: PARENT };
}

/** Words that cut their parent into equal parts, to the millisecond, have times that ELAN made up. */
function withInterpolation(words: readonly Annotation[], parents: readonly Annotation[]): Annotation[] {
  const evenParts = parents.flatMap((parent) => {
    const parts = spansWithin(words, parent);
    const isEven = (part: Annotation) => Math.abs(durationOf(part) - durationOf(parent) / parts.length) < 0.0015;
    return parts.length > 1 && parts.every(isEven) ? parts : [];
  });
  const madeUp = new Set(evenParts);
  return words.map((word) => (madeUp.has(word) ? { ...word, interpolated: true } : word));
}
