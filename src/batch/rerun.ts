/** A run that meets the result of an earlier one, which the user may have corrected. */

import type { Annotation, AnnotationDocument, Tier } from "../annotation/model.js";
import { findSpeakers } from "../annotation/speakers.js";
import { flagOf } from "../common/option-table.js";
import { withCorrections } from "../detection/corrections.js";
import type { Detector } from "../detection/detector.js";
import { newTierNames, newTiersOf } from "../detection/outputs.js";
import { loadRecording } from "../detection/recording.js";
import type { Detection } from "../detection/types.js";
import { type EarlierResult, refuseDiffering, saveResult, type Target } from "../files/result.js";
import { compareTiers, shiftedTiers } from "../files/versions.js";
import type { Done } from "./job.js";
import type { BatchOptions } from "./options.js";

export async function rerun(
  target: Target,
  earlier: EarlierResult,
  detection: Detection,
  detector: Detector,
  options: BatchOptions,
): Promise<Done> {
  const { skipExisting, replace, alignOnly } = options;
  // A file that ELAN cannot open is repaired in any case, and keeps its tier.
  const isRepair = earlier.document.needsRepair && !replace;
  const names = new Set(earlier.document.tiers.map(({ name }) => name));
  const isKept = (skipExisting || isRepair) && newTierNames(detection, options).every((name) => names.has(name));
  const kept = isKept ? await asInResult(target, earlier, detection, detector) : undefined;
  if (kept && !isRepair) return { status: "skipped", detection: kept };

  if (!alignOnly) refuseDiffering(target, [...earlier.differing, ...withOtherText(detection, earlier.document)]);
  const scored = (!alignOnly && (await onCorrectedWords(earlier, detection, detector))) || detection;
  const { changed, notes } = await saveResult(target, newTiersOf(scored, options), replace, earlier);
  if (changed && replace) notes.push(...notesOnOutdated(scored, options, names));
  return { status: changed ? "written" : "up to date", detection: kept ?? scored, notes };
}

/** A tier that was not asked for stays, as it may be corrected, though it goes with the labels that were replaced. */
function notesOnOutdated(detection: Detection, options: BatchOptions, present: ReadonlySet<string>): string[] {
  const asked = newTierNames(detection, options);
  return (["scoreTier", "accentTier"] as const).flatMap((option) =>
    newTierNames(detection, { ...options, [option]: true })
      .filter((name) => present.has(name) && !asked.includes(name))
      .map((name) => `Tier "${name}" is still that of an earlier run. Add ${flagOf(option)} to replace it too.`),
  );
}

/** The detection with the labels and the words that the result holds now. Throws when it was made from another text. */
async function asInResult(
  target: Target,
  earlier: EarlierResult,
  detection: Detection,
  detector: Detector,
): Promise<Detection> {
  const spoken = new Set(detection.tiers.map(({ voice }) => voice.speaker?.tier.name));
  refuseDiffering(
    target,
    [...earlier.differing, ...earlier.missing].filter(({ name }) => spoken.has(name)),
  );

  const source = { ...detection.recording.source, document: onInputsClock(earlier) };
  const rescored = await onCorrectedWords(earlier, detection, detector);
  return withCorrections(rescored ?? { ...detection, recording: { ...detection.recording, source } });
}

/** When the result's words are not the ones just aligned, the detection on those, which the user may have corrected. */
async function onCorrectedWords(
  earlier: EarlierResult,
  { recording: { source, voices } }: Detection,
  detector: Detector,
): Promise<Detection | undefined> {
  const document = onInputsClock(earlier);
  const { options } = detector;
  // The result's words may come from a --transcript that this run was not given.
  const isAudioAlone = options.decoding !== "window" && voices.every(({ speaker }) => !speaker);
  if (isAudioAlone && findSpeakers(document, options).some(({ words }) => words))
    return detector.detect({ ...source, document });
  const aligned = voices.flatMap(({ wordTier }) => wordTier ?? []);
  const { differing, missing } = compareTiers(aligned, document.tiers, spokenOn);
  if (differing.length === 0 || missing.length > 0) return undefined;
  const tier = voices.flatMap(({ wordTier, speaker }) => (wordTier ?? speaker?.tier)?.name ?? []);
  return detector.label(await loadRecording({ ...source, document }, { ...options, tier }));
}

/** A result keeps no copy of a plain transcript, so where its words are others, either may have been edited. */
function withOtherText({ recording }: Detection, document: AnnotationDocument): Tier[] {
  const textOf = (tier: Tier) =>
    spokenOn(tier)
      .map(({ label }) => label)
      .join(" ");
  const aligned = recording.voices.flatMap(({ wordTier, speaker }) => (speaker?.tier.untimed && wordTier) || []);
  return aligned.filter(
    (tier) => textOf(tier) !== textOf(document.tiers.find(({ name }) => name === tier.name) ?? tier),
  );
}

function spokenOn({ annotations }: Tier): Annotation[] {
  return annotations.filter(({ label }) => label);
}

function onInputsClock({ document, shift }: EarlierResult): AnnotationDocument {
  return { ...document, tiers: shiftedTiers(document.tiers, -shift) };
}
