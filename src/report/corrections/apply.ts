/** `3pro apply`: puts the corrections that a page saved into the results. */
import { dirname, join, posix, resolve, sep } from "node:path";
import type { AnnotationDocument } from "../../annotation/model.js";
import { InputError, UsageError } from "../../common/errors.js";
import { groupBy } from "../../common/group-by.js";
import { checkOptions } from "../../common/option-table.js";
import { createDetector } from "../../detection/detector.js";
import { newTiersOf } from "../../detection/outputs.js";
import { redoIfChanged } from "../../files/destination.js";
import { type Failure, failureOf } from "../../files/failures.js";
import { findInputs } from "../../files/inputs.js";
import { recordingNameOf } from "../../files/names.js";
import { INPUT_OPTIONS } from "../../files/options.js";
import { saveResult } from "../../files/result.js";
import { openSource, readAnnotationFile } from "../../files/source.js";
import type { Input } from "../../files/types.js";
import { writeUserFile } from "../../files/write.js";
import { newResultPath } from "../names.js";
import type { ApplyOptions } from "../options.js";
import type { Correction, CorrectionsFile } from "./file.js";
import { readCorrections } from "./read.js";
import { describeMisfits, relabel } from "./relabel.js";
import { optionsFrom } from "./settings.js";

export interface Applied {
  /** The results that hold corrections now. `changed` is false when they did before. */
  readonly results: readonly { readonly path: string; readonly count: number; readonly changed: boolean }[];
  readonly failures: readonly Failure[];
}

const ATTEMPTS = 3;

export async function apply(path: string, paths: readonly string[], options: ApplyOptions): Promise<Applied> {
  checkOptions(INPUT_OPTIONS, options);
  const saved = readCorrections(path);
  const inputs = await findInputs(paths, { ...options, purpose: "read" });
  const byName = groupBy(inputs, (input) => recordingNameOf(input.path).normalize());
  const results: Applied["results"][number][] = [];
  const failures: Failure[] = [];
  for (const { file, corrections } of saved.recordings) {
    try {
      const input = inputNamed(file, byName.get(recordingNameOf(file).normalize()) ?? []);
      const path = await resultOf(input, corrections, saved, options);
      const { changed, misfits } = await redoIfChanged(ATTEMPTS, () => correct(path, corrections));
      if (misfits.length < corrections.length)
        results.push({ path, changed, count: corrections.length - misfits.length });
      if (misfits.length > 0) failures.push({ path, message: describeMisfits(misfits) });
    } catch (error) {
      if (error instanceof UsageError) throw error;
      failures.push(failureOf(file, error));
    }
  }
  return { results, failures };
}

/** A page gives a file's last folders only where they tell it from its namesakes. */
function inputNamed(file: string, namesakes: readonly Input[]): Input {
  const folders = join(sep, posix.dirname(file), sep).normalize();
  const [input, ...others] = namesakes.filter(({ path }) =>
    join(resolve(dirname(path)), sep)
      .normalize()
      .endsWith(folders),
  );
  if (!input) throw new InputError("It is not among the inputs. Name it, or its folder, after the corrections.");
  if (others.length === 0) return input;
  throw new InputError(
    `It could be any of ${[input, ...others].map(({ path }) => path).join(", ")}. Name one of them.`,
  );
}

/** The file that has the corrected tiers. Where there is none yet, it is made as the page's labels were. */
async function resultOf(input: Input, corrections: readonly Correction[], saved: CorrectionsFile, given: ApplyOptions) {
  const { path, format } = input;
  if (format && hasTiersOf((await readAnnotationFile(path, format)).document, corrections)) return path;
  const options = optionsFrom(saved.settings, given);
  const detector = await createDetector(options);
  if (detector.citation !== saved.citation) {
    throw new InputError(
      `It has no result yet, and the page's labels are those of ${saved.citation}. Run 3pro detect first.`,
    );
  }
  const source = await openSource(input, options);
  const detection = await detector.detect(source);
  const resultPath = newResultPath(input);
  await saveResult({ input, source, resultPath, span: detection.recording.span }, newTiersOf(detection, options));
  return resultPath;
}

function hasTiersOf({ tiers }: AnnotationDocument, corrections: readonly Correction[]): boolean {
  return corrections.every(({ tier }) => tiers.some(({ name }) => name === tier));
}

async function correct(path: string, corrections: readonly Correction[]) {
  const { bytes, document } = await readAnnotationFile(path);
  const relabelled = await relabel(document, corrections);
  if (relabelled.changed) await writeUserFile({ path, readAs: bytes }, relabelled.bytes);
  return relabelled;
}
