import { isSigned } from "../annotation/name-clash.js";
import { InputError } from "../common/errors.js";
import { labelsTierOf, withCorrections } from "../detection/corrections.js";
import type { Detector } from "../detection/detector.js";
import type { Detection, Source } from "../detection/types.js";
import type { Progress } from "../speech/voice.js";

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
  const other = own.find((tier) => isSigned(tier) && tier.annotator !== detector.citation);
  const notes = other
    ? [`Its labels are from "${other.annotator}", while the scores and "detected" are this run's.`]
    : [];
  const { recording } = detection;
  return withCorrections({ ...detection, recording: { ...recording, notes: [...recording.notes, ...notes] } });
}
