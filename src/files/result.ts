/** Putting the new tiers into a result file, which is never a mix of two versions and loses nothing that it holds. */
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { addTiers, createAnnotation, readAnnotation } from "../annotation/document.js";
import type { AnnotationDocument, AnnotationFormat, MediaLink, NewTier, Tier } from "../annotation/model.js";
import { InputError, messageOf } from "../common/errors.js";
import { shiftedBy } from "../common/shifted.js";
import type { Span } from "../common/span.js";
import { DEFAULT_TIER_NAME } from "../detection/outputs.js";
import { newLink, relativeUrl } from "./links.js";
import { formatInName } from "./names.js";
import { type AnnotationFile, type FileSource, readAnnotationFile } from "./source.js";
import type { Input } from "./types.js";
import { type Comparison, compareTiers, quotedNames } from "./versions.js";
import { clearLeftovers, writeUserFile } from "./write.js";

/** Where the result of an input goes. */
export interface Target {
  readonly input: Input;
  readonly source: FileSource;
  readonly resultPath: string;
  /** Where the audio lies on the input's clock. */
  readonly span: Span;
}

/** A result file that comes from the input, and how the input's tiers stand in it. */
export interface EarlierResult extends AnnotationFile, Comparison {
  /** Seconds to add to the input's times. A file in another format was put on the audio's own clock. */
  readonly shift: number;
}

/** Seconds by which two files of one recording may disagree on its length. */
const SAME_LENGTH = 0.002;

/** `changed` is false when the file was up to date, and so left untouched. `known` saves reading it twice. */
export async function saveResult(
  target: Target,
  tiers: readonly NewTier[],
  replace = false,
  known?: EarlierResult,
): Promise<{ changed: boolean; notes: string[] }> {
  const { input, source, resultPath: path } = target;
  const earlier = known ?? (await earlierResult(target, tiers));
  const { bytes, notes } = earlier
    ? await extended(target, earlier, tiers, replace)
    : { bytes: await resultBytes(target, tiers, replace), notes: [] };
  if (earlier?.bytes.equals(bytes)) {
    await clearLeftovers(path);
    return { changed: false, notes };
  }
  const sources = [input.path, source.transcriptPath ?? input.path].filter((file) => file !== path);
  const readBack = earlier && ((written: Buffer) => checkWritten(written, earlier, tiers, target));
  await writeUserFile({ path, sources, readAs: earlier?.bytes, readBack }, bytes);
  return { changed: true, notes };
}

/** The input with the new tiers, in the result's format. */
export async function resultBytes(target: Target, tiers: readonly NewTier[], replace = false): Promise<Uint8Array> {
  const { input, source, resultPath, span } = target;
  const format = formatOf(target);
  const from = source.annotation?.document ?? source.document;
  if (from?.format !== format) {
    return createAnnotation(format, {
      span,
      tiers,
      from,
      media: newLink(source.audioPath, resultPath, 0 - span.start),
      replace,
    });
  }
  const relativeMediaUrl = (link: MediaLink) => {
    const file = input.linkedFiles?.[link.url];
    return file && relativeUrl(resultPath, file);
  };
  const moves = format === "eaf" && resolve(dirname(resultPath)) !== resolve(dirname(input.path));
  return (await addTiers(from, tiers, { replace, relativeMediaUrl: moves ? relativeMediaUrl : undefined })).bytes;
}

/** Throws when the file at the result's place is someone else's. The `newTiers` are not compared. */
export async function earlierResult(
  target: Target,
  newTiers: readonly Pick<NewTier, "name">[],
): Promise<EarlierResult | undefined> {
  const { input, source, resultPath, span } = target;
  if (source.annotation && resultPath === input.path)
    return { ...source.annotation, shift: 0, alike: [], differing: [], missing: [] };
  if (!existsSync(resultPath)) return undefined;
  const format = formatOf(target);
  const file = await readAnnotationFile(resultPath, format).catch(inResult(target));
  const own = source.annotation?.document;
  const isCopy = own?.format === format;
  const expected = isCopy ? own : await readAnnotation(await resultBytes(target, []), format);
  const ours = newTiers.map(({ name }) => name);
  const usersTiers = expected.tiers.filter(({ name }) => !ours.includes(name));
  const { alike, differing, missing } = compareTiers(usersTiers, file.document.tiers);

  const sharesLabels = alike.some(({ annotations }) => annotations.some(({ label }) => label.trim()));
  const { tiers } = file.document;
  const hasOurs = tiers.some(({ name }) => isOurName(name, ours)) || tiers.every(holdsOnlyMarks);
  const isOfInput = sharesLabels
    ? hasOurs || differing.length + missing.length === 0
    : hasOurs && isOfRecording(file.document, expected, target);
  if (!isOfInput) {
    const how = differing.length > 0 ? `: it differs in ${quotedNames(differing)}` : "";
    throw new InputError(
      `${resultPath} exists, and is no result of this recording${how}. Move it, or use another --out-dir.`,
    );
  }
  return { ...file, shift: isCopy ? 0 : -span.start, alike, differing, missing };
}

export function refuseDiffering(target: Target, differing: readonly Tier[]): void {
  if (differing.length > 0) throw differs(target, `differs from the input in ${quotedNames(differing)}`);
}

async function extended(target: Target, earlier: EarlierResult, tiers: readonly NewTier[], replace: boolean) {
  refuseDiffering(target, earlier.differing);
  const document = earlier.missing.length > 0 ? await withMissingTiers(target, earlier, tiers) : earlier.document;
  const moved = tiers.map((tier) => ({
    ...tier,
    intervals: tier.intervals.map((unit) => shiftedBy(unit, earlier.shift)),
  }));
  // A new tier that hangs under another must find it among those that were moved.
  for (const tier of moved) tier.parent = moved[tiers.indexOf(tier.parent as NewTier)] ?? tier.parent;
  return addTiers(document, moved, { replace }).catch(inResult(target));
}

/** A TextGrid is nothing but its tiers, so it can catch up with its input. An EAF's tiers bring types and vocabularies. */
async function withMissingTiers(
  target: Target,
  { document, alike, missing }: EarlierResult,
  ours: readonly NewTier[],
): Promise<AnnotationDocument> {
  // A tier that only the result has may be the old version of one that was renamed.
  const accounted = [...alike, ...ours].map(({ name }) => name);
  if (document.format === "textgrid" && document.tiers.every((tier) => isOurName(tier.name, accounted))) {
    const copies = missing.map(({ name, kind, annotations }) => ({
      name,
      kind,
      intervals: annotations,
      annotator: "",
    }));
    const whole = await readAnnotation((await addTiers(document, copies)).bytes, document.format);
    if (compareTiers(missing, whole.tiers).alike.length === missing.length) return whole;
  }
  throw differs(target, `differs from the input, whose ${quotedNames(missing)} it lacks`);
}

/** The file that is about to be replaced may be the only copy of months of work. */
async function checkWritten(bytes: Buffer, { document }: EarlierResult, added: readonly NewTier[], target: Target) {
  const fault = (what: string) =>
    new InputError(`${target.resultPath} is left as it was, because its new version ${what}. Please report this.`);
  const written = await readAnnotation(bytes, formatOf(target)).catch((error) => {
    throw fault(`cannot be read (${messageOf(error)})`);
  });
  const names = new Set(added.map(({ name }) => name));
  const { differing, missing } = compareTiers(
    document.tiers.filter(({ name }) => !names.has(name)),
    written.tiers,
  );
  if (differing.length + missing.length > 0) throw fault(`has changed ${quotedNames([...differing, ...missing])}`);
}

function isOurName(name: string, ours: readonly string[]): boolean {
  return ours.includes(name) || name.includes(DEFAULT_TIER_NAME);
}

/** As a tier does that an earlier run gave another name. */
function holdsOnlyMarks({ annotations }: Tier): boolean {
  return annotations.every(({ label }) => /^p?$/i.test(label));
}

/** Without a tier in common, only an EAF's link and a TextGrid's length tell whose it is. */
function isOfRecording(result: AnnotationDocument, expected: AnnotationDocument, { span }: Target): boolean {
  if (result.format === "textgrid")
    return [expected.end, span.end].some((end) => Math.abs(end - result.end) < SAME_LENGTH);
  const isExpected = ({ url, relativeUrl }: MediaLink) =>
    expected.media.some((link) => link.url === url || (relativeUrl && link.relativeUrl === relativeUrl));
  return expected.media.length === 0 || result.media.some(isExpected);
}

function formatOf({ input, resultPath }: Target): AnnotationFormat {
  return (formatInName(resultPath) ?? input.format) as AnnotationFormat;
}

function differs({ resultPath }: Target, how: string): InputError {
  return new InputError(
    `Its result ${resultPath} ${how}, and either may hold your later work. ` +
      "To start afresh from the input, delete or rename the result. To go on with the result, name it, with --in-place.",
  );
}

function inResult({ input, resultPath }: Target): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof InputError) || resultPath === input.path) throw error;
    throw new InputError(`In its result ${resultPath}: ${error.message}`);
  };
}
