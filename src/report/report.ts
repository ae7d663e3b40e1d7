import { requireReadableText } from "../annotation/encoding.js";
import { InputError, UsageError } from "../common/errors.js";
import { checkOptions, flagOf } from "../common/option-table.js";
import { withCorrections } from "../detection/corrections.js";
import { countsOf } from "../detection/counts.js";
import { createDetector, type Detector } from "../detection/detector.js";
import { DETECT_OPTIONS } from "../detection/options.js";
import { DEFAULT_TIER_NAME } from "../detection/outputs.js";
import { checkDestination, PAGE } from "../files/destination.js";
import { describeFailure, type Failure, failureOf } from "../files/failures.js";
import { Folders } from "../files/folders.js";
import { filesOf, findInputs } from "../files/inputs.js";
import { STAGE, stageOf } from "../files/names.js";
import { INPUT_OPTIONS } from "../files/options.js";
import { type InputCounts, withRunOptions } from "../files/run-options.js";
import { openSource } from "../files/source.js";
import type { Input } from "../files/types.js";
import { writeUserFile } from "../files/write.js";
import type { Progress } from "../speech/voice.js";
import { folderRemoverOf, namerOf } from "./names.js";
import { PAGE_OPTIONS, type ReportOptions } from "./options.js";
import { Page } from "./page.js";
import { shownResult } from "./shown-result.js";

export interface ReportResult {
  /** The recordings in the page, each with what the user should be told. */
  readonly recordings: readonly { readonly path: string; readonly notes: readonly string[] }[];
  /** The inputs that could not be done. The page's index lists them too. */
  readonly failures: readonly Failure[];
  readonly citation: string;
}

/** The share of a recording's time that its analysis takes; the rest goes to its sound. */
const ANALYSIS_SHARE = 0.7;

/** Writes one self-contained HTML page for files and folders. When every input fails, it throws and writes nothing. */
export async function report(
  paths: readonly string[],
  given: ReportOptions,
  progress?: Progress,
): Promise<ReportResult> {
  checkOptions({ ...PAGE_OPTIONS, ...INPUT_OPTIONS, ...DETECT_OPTIONS }, given);
  if (!/\.html?$/i.test(given.output ?? "")) throw new UsageError("Name the page with --output FILE.html.");
  const idle = (["allLabelled", "label"] as const).find((key) => given[key] && !given.reference);
  if (idle) throw new UsageError(`${flagOf(idle)} needs --reference.`);
  const reference = given.reference ?? given.outputTier ?? DEFAULT_TIER_NAME;
  const inputs = await findInputs(paths, { ...given, purpose: "read", reference });
  if (given.detected) return (await writePage(paths, inputs, await createDetector(given), given, progress)).written;

  const folders = new Folders();
  const results = inputs.map((input) =>
    input.format && stageOf(input.path) !== STAGE.marked ? { ...input, outDir: folders.outDirOf(input.path) } : input,
  );
  const { result, notes } = await withRunOptions(results, given, async (detector, options, isFinal) => {
    const { written, counts } = await writePage(paths, inputs, detector, options, progress);
    await isFinal(counts);
    return written;
  });
  const [first, ...others] = result.recordings;
  return { ...result, recordings: [{ ...first, notes: [...first.notes, ...notes] }, ...others] };
}

async function writePage(
  paths: readonly string[],
  inputs: readonly Input[],
  detector: Detector,
  options: ReportOptions,
  progress?: Progress,
) {
  const marks = options.outputTier ?? DEFAULT_TIER_NAME;
  const sources = filesOf(inputs, options.model);
  const destination = { path: options.output, kind: PAGE, replace: options.replace, sources };
  checkDestination(destination);

  // A tier would never differ from itself.
  const showsDetected = options.detected || options.reference?.includes(marks);
  const nameOf = namerOf(inputs.map(({ path }) => path));
  const withoutFolders = folderRemoverOf([...paths, ...sources], options.audioDir ? [options.audioDir] : []);
  const page = new Page(detector, options);
  const recordings: ReportResult["recordings"][number][] = [];
  const failures: Failure[] = [];
  const counts: InputCounts[] = [];
  async function* pieces() {
    yield page.start(`${inputs.length > 1 ? `${inputs.length} recordings` : nameOf(inputs[0].path)} · 3PRO report`);
    for (const [index, input] of inputs.entries()) {
      const advance = (share: number) => progress?.((index + share) / inputs.length);
      try {
        const source = await openSource(input, options);
        if (source.document) requireReadableText(source.document);
        const detected = await detector.detect(source, (share) => advance(ANALYSIS_SHARE * share));
        const { notes } = detected.recording;
        const result = await shownResult(input, source, detected, options);
        const corrected = withCorrections(detected);
        const added = page.add(
          { file: nameOf(input.path), notes: notes.map(withoutFolders), result },
          showsDetected ? detected : corrected,
        );
        counts.push({ path: input.path, ...countsOf(corrected) });
        yield* added.blocks;
        recordings.push({ path: input.path, notes: [...notes, ...added.notes] });
      } catch (error) {
        if (error instanceof UsageError) throw error;
        failures.push(failureOf(input.path, error));
      }
      advance(1);
    }
    if (recordings.length === 0) throw new InputError(failures.map(describeFailure).join("\n"));
    yield page.end(failures.map(({ path, message }) => ({ file: nameOf(path), message: withoutFolders(message) })));
  }
  await writeUserFile(destination, pieces());
  return { written: { recordings, failures, citation: detector.citation }, counts };
}
