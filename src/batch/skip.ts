/** `--skip-existing`: whether an input is done. */
import type { AnnotationDocument } from "../annotation/model.js";
import { findSpeakers, newTierName } from "../annotation/speakers.js";
import type { DetectOptions } from "../detection/options.js";
import { DEFAULT_TIER_NAME, plainOutputNames } from "../detection/outputs.js";
import { earlierResult, type Target } from "../files/result.js";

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

function labelTierNames(document: AnnotationDocument | undefined, options: DetectOptions): string[] {
  const base = options.outputTier ?? DEFAULT_TIER_NAME;
  const speakers = document ? findSpeakers(document, options) : [];
  return speakers.length > 0 ? speakers.map((speaker) => newTierName(speaker, base, speakers)) : [base];
}
