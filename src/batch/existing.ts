/** Results that exist: whether an input is done, and what its result says now. */
import type { Annotation, AnnotationDocument, NewTier, Tier } from "../annotation/model.js";
import { findSpeakers, newTierName } from "../annotation/speakers.js";
import { InputError } from "../common/errors.js";
import { labelsTierOf, withCorrections } from "../detection/corrections.js";
import type { Detector } from "../detection/detector.js";
import type { DetectOptions } from "../detection/options.js";
import { DEFAULT_TIER_NAME, plainOutputNames } from "../detection/outputs.js";
import { loadRecording } from "../detection/recording.js";
import type { Detection, Source } from "../detection/types.js";
import { type EarlierResult, earlierResult, refuseDiffering, type Target } from "../files/result.js";
import { compareTiers, shiftedTiers } from "../files/versions.js";
import type { Progress } from "../speech/voice.js";

/** Tells without analysing the audio. In doubt it says no, and the analysis decides. */
export async function isSurelyDone(target: Omit<Target, "span">, options: DetectOptions): Promise<boolean> {
  const { document, audioStart = 0, openAudio } = target.source;
  try {
    const hasTimes = document && document.end > 0 && document.format !== "transcript";
    const duration = hasTimes ? 0 : ((await openAudio()).duration ?? 0);
    const names = labelTierNames(document, options);
    const earlier = await earlierResult(
      { ...target, span: { start: audioStart, end: audioStart + duration } },
      names.map((name) => ({ name })),
    );
    if (!earlier || earlier.document.needsRepair || earlier.differing.length + earlier.missing.length > 0) return false;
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
  earlier: EarlierResult,
  detection: Detection,
  tiers: readonly NewTier[],
  detector: Detector,
): Promise<Detection | undefined> {
  const names = new Set(earlier.document.tiers.map(({ name }) => name));
  if (!tiers.every(({ name }) => names.has(name))) return undefined;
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
  const aligned = voices.flatMap(({ wordTier }) => wordTier ?? []);
  const { differing, missing } = compareTiers(aligned, document.tiers, spokenOn);
  if (differing.length === 0 || missing.length > 0) return undefined;
  const tier = voices.flatMap(({ wordTier, speaker }) => (wordTier ?? speaker?.tier)?.name ?? []);
  return detector.label(await loadRecording({ ...source, document }, { ...detector.options, tier }));
}

/** For a run that writes into the result again. Undefined when its words are the ones just aligned. */
export async function onWordsOfResult(
  target: Target,
  earlier: EarlierResult,
  detection: Detection,
  detector: Detector,
): Promise<Detection | undefined> {
  refuseDiffering(target, [...earlier.differing, ...withOtherText(detection, earlier.document)]);
  return onCorrectedWords(earlier, detection, detector);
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

/** A result is measured again for its scores, and keeps its own labels. */
export async function readResult(source: Source, detector: Detector, progress?: Progress): Promise<Detection> {
  if (!source.document)
    throw new InputError("It has no result. Run 3pro detect first, or name the --out-dir of its result.");
  const detection = await detector.detect(source, progress);
  const own = detection.tiers.map((detected) => {
    const tier = labelsTierOf(detected, source.document);
    if (tier) return tier;
    throw new InputError(
      `It has no tier "${detected.name}". Run 3pro detect first, or name the tier with --output-tier.`,
    );
  });
  const other = own.find(({ annotator }) => annotator?.startsWith("3PRO ") && annotator !== detector.citation);
  const notes = other
    ? [`Its labels are from "${other.annotator}", while the scores and "detected" are this run's.`]
    : [];
  const { recording } = detection;
  return withCorrections({ ...detection, recording: { ...recording, notes: [...recording.notes, ...notes] } });
}

function labelTierNames(document: AnnotationDocument | undefined, options: DetectOptions): string[] {
  const base = options.outputTier ?? DEFAULT_TIER_NAME;
  const speakers = document ? findSpeakers(document, options) : [];
  return speakers.length > 0 ? speakers.map((speaker) => newTierName(speaker, base, speakers)) : [base];
}
