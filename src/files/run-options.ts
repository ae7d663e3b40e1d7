/** The options that some results were made with, so that `detected` is what 3PRO decided then. */
import type { Tier } from "../annotation/model.js";
import { affixOf } from "../annotation/tier-names.js";
import { numbersPhrases } from "../annotation/tier-profile.js";
import { InputError, UsageError } from "../common/errors.js";
import { givenKeys } from "../common/option-table.js";
import { settingsText } from "../common/option-text.js";
import { sampleOf } from "../common/sample.js";
import { argMin, sum } from "../common/statistics.js";
import { citedOptions } from "../detection/citation.js";
import { withCorrections } from "../detection/corrections.js";
import type { Counts } from "../detection/counts.js";
import { createDetector, type Detector } from "../detection/detector.js";
import { type DetectOptions, METHOD_OPTIONS, RECORDING_OPTIONS } from "../detection/options.js";
import { DEFAULT_TIER_NAME } from "../detection/outputs.js";
import type { DetectedUnit, Detection } from "../detection/types.js";
import { OTHER_SETTINGS, THRESHOLDS } from "../detection/usual-settings.js";
import { recordedOptions } from "./settings.js";
import { openSource, readAnnotationFile } from "./source.js";
import type { Input } from "./types.js";

/** Corrections may look like another setting, so one must explain this many labels, and this share of those that differ. */
const EXPLAINED = { count: 5, share: 0.8 };
/** With a smaller share of the labels differing, no other setting is tried. */
const LEAST_DIFFERING = 0.02;
const RESULTS_TRIED = 20;

export type InputCounts = Counts & Pick<Input, "path">;

/**
 * Does some work on results with the options on record. Without a record, the work reports each input's counts to
 * `isFinal`, and is done again when the labels are those of other options.
 */
export async function withRunOptions<Options extends DetectOptions, Result>(
  inputs: readonly Input[],
  given: Options,
  work: (
    detector: Detector,
    options: Options,
    isFinal: (counts: readonly InputCounts[]) => Promise<boolean>,
  ) => Promise<Result>,
): Promise<{ result: Result; notes: string[] }> {
  const tiers = await firstTiersOf(inputs);
  const recorded = optionsOnRecord(inputs, tiers, given);
  let likelier: DetectOptions | undefined;
  async function workWith(settings: DetectOptions, mayGuess: boolean): Promise<Result> {
    const options = { ...(tiers.some(numbersPhrases) && { boundaries: true }), ...settings, ...given };
    const detector = await createDetector(options);
    return work(detector, options, async (counts) => {
      if (mayGuess) likelier = await likelierOptions(inputs, counts, detector);
      return !(mayGuess && likelier);
    });
  }
  const result = await workWith(recorded ?? {}, !recorded && !given.model);
  if (!likelier) return { result, notes: [] };
  const note = `The labels are those of --${settingsText(Object.entries(likelier))}, so that is assumed. If detect had other options, give them.`;
  return { result: await workWith(likelier, false), notes: [note] };
}

/** The tiers of the first result, which speaks for the others. One that cannot be read fails later, by its name. */
async function firstTiersOf(inputs: readonly Input[]): Promise<readonly Tier[]> {
  const first = inputs.find(({ format }) => format);
  const file = first && (await readAnnotationFile(first.path, first.format).catch(() => undefined));
  return file?.document.tiers ?? [];
}

/** What an `--out-dir` or an EAF records, unless the user gives settings. Undefined for a TextGrid on its own. */
function optionsOnRecord(
  inputs: readonly Input[],
  tiers: readonly Tier[],
  given: DetectOptions,
): DetectOptions | undefined {
  if (givenKeys({ ...METHOD_OPTIONS, ...RECORDING_OPTIONS }, given).some((key) => key !== "model")) return {};
  const outDirs = [...new Set(inputs.map(({ outDir }) => outDir))];
  const runs = outDirs.map((outDir) => (outDir ? recordedOptions(outDir) : {}));
  if (new Set(runs.map((run) => JSON.stringify(Object.entries(run).sort()))).size > 1) {
    throw new InputError("These results were made with different settings. Take one folder at a time.");
  }
  const marks = tiers.find(({ name }) => affixOf(name, given.outputTier ?? DEFAULT_TIER_NAME));
  const options = outDirs.some(Boolean) ? runs[0] : citedOptions(marks?.annotator ?? "");
  if (options?.model && !given.model)
    throw new UsageError(`These results were made with the model ${options.model}. Name its file with --model.`);
  return options;
}

/** Another setting that gives nearly all the labels which differ from the detector's. */
async function likelierOptions(
  inputs: readonly Input[],
  outcomes: readonly InputCounts[],
  detector: Detector,
): Promise<DetectOptions | undefined> {
  const differing = sum(outcomes.map(({ correctedCount }) => correctedCount));
  if (differing < Math.max(EXPLAINED.count, LEAST_DIFFERING * sum(outcomes.map(({ unitCount }) => unitCount))))
    return undefined;
  const paths = new Set(outcomes.flatMap(({ path, unitCount }) => (unitCount > 0 ? path : [])));
  const read = inputs.filter(({ path }) => paths.has(path));
  const detections: Detection[] = [];
  for (const input of sampleOf(read, RESULTS_TRIED))
    detections.push(await detector.detect(await openSource(input, detector.options)));

  const unitsOf = (all: readonly Detection[]) =>
    all.flatMap((detection) => withCorrections(detection).tiers.flatMap(({ units }) => units));
  const countOf = (units: readonly DetectedUnit[], levelOf = (unit: DetectedUnit): number => unit.detected) =>
    units.filter((unit) => unit.level !== levelOf(unit)).length;
  const units = unitsOf(detections);
  const candidates: [DetectOptions, number][] = THRESHOLDS.map((threshold) => [
    { threshold },
    countOf(units, ({ score }) => (score >= threshold ? 2 : 0)),
  ]);
  for (const options of OTHER_SETTINGS) {
    const other = await createDetector({ ...detector.options, ...options });
    const relabelled: Detection[] = [];
    // A focus has its own utterances, so the recording is loaded again.
    for (const { recording } of detections)
      relabelled.push(options.focus ? await other.detect(recording.source) : other.label(recording));
    candidates.push([options, countOf(unitsOf(relabelled))]);
  }
  const [options, left] = candidates[argMin(candidates.map(([, count]) => count))];
  const usual = countOf(units);
  return usual - left >= Math.max(EXPLAINED.count, EXPLAINED.share * usual) ? options : undefined;
}
