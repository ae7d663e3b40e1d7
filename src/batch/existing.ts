/** `--skip-existing`: whether an input is done, and what its result says now. */
import type { AnnotationDocument, NewTier } from "../annotation/model.js";
import { findSpeakers, newTierName } from "../annotation/speakers.js";
import { withCorrections } from "../detection/corrections.js";
import type { Detector } from "../detection/detector.js";
import type { DetectOptions } from "../detection/options.js";
import { DEFAULT_TIER_NAME, plainOutputNames } from "../detection/outputs.js";
import type { Detection } from "../detection/types.js";
import { earlierResult, refuseDiffering, type Target } from "../files/result.js";
import { compareTiers, shiftedTiers } from "../files/versions.js";

/** Tells without analysing the audio. In doubt it says no, and the analysis decides. */
export async function isSurelyDone(target: Omit<Target, "span">, options: DetectOptions): Promise<boolean> {
  const { document, audioStart = 0, openAudio } = target.source;
  try {
    const hasTimes = document && document.end > 0 && document.format !== "transcript";
    const duration = hasTimes ? 0 : ((await openAudio()).duration ?? 0);
    const names = labelTierNames(document, options);
    const earlier = await earlierResult({ ...target, span: { start: audioStart, end: audioStart + duration } }, names);
    if (!earlier || earlier.differing.length + earlier.missing.length > 0) return false;
    if (options.alignOnly) return findSpeakers(earlier.document, options).some(({ words }) => words);
    const present = earlier.document.tiers.map(({ name }) => name.replace(/^channel \d+ - /, ""));
    return names.every(
      (name) =>
        present.includes(name) &&
        plainOutputNames(name, options).every((plain) => present.some((other) => other.includes(plain))),
    );
  } catch {
    return false;
  }
}

/**
 * When the result already has the `tiers`, the detection with the labels and the words that it holds now. Throws when
 * it was made from another text.
 */
export async function asInResult(
  target: Target,
  detection: Detection,
  tiers: readonly NewTier[],
  detector: Detector,
): Promise<Detection | undefined> {
  const earlier = await earlierResult(
    target,
    tiers.map(({ name }) => name),
  );
  const names = new Set(earlier?.document.tiers.map(({ name }) => name));
  if (!earlier || !tiers.every(({ name }) => names.has(name))) return undefined;
  const spoken = new Set(detection.tiers.map(({ voice }) => voice.speaker?.tier.name));
  refuseDiffering(
    target,
    [...earlier.differing, ...earlier.missing].filter(({ name }) => spoken.has(name)),
  );

  const { source } = detection.recording;
  const aligned = detection.tiers.flatMap(({ voice }) => voice.wordTier ?? []);
  const document = { ...earlier.document, tiers: shiftedTiers(earlier.document.tiers, -earlier.shift) };
  const wordsWereCorrected =
    compareTiers(aligned, document.tiers, ({ annotations }) => annotations.filter(({ label }) => label)).differing
      .length > 0;
  if (wordsWereCorrected) return withCorrections(await detector.detect({ ...source, document }));
  return withCorrections({ ...detection, recording: { ...detection.recording, source: { ...source, document } } });
}

function labelTierNames(document: AnnotationDocument | undefined, options: DetectOptions): string[] {
  const base = options.outputTier ?? DEFAULT_TIER_NAME;
  const speakers = document ? findSpeakers(document, options) : [];
  return speakers.length > 0 ? speakers.map((speaker) => newTierName(speaker, base, speakers)) : [base];
}
