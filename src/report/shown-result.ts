/** The result that a page may hold, so that it can save it corrected. */
import { basename } from "node:path";
import type { AnnotationDocument, Speaker, Tier } from "../annotation/model.js";
import { MissingTierError, speakersTierNamed } from "../annotation/tier-lookup.js";
import type { Interval } from "../common/span.js";
import { newTierNames, newTiersOf } from "../detection/outputs.js";
import type { Detection } from "../detection/types.js";
import { resultBytes } from "../files/result.js";
import type { FileSource } from "../files/source.js";
import type { Input } from "../files/types.js";
import { newResultPath } from "./names.js";
import type { ReportOptions } from "./options.js";
import type { RecordingData } from "./page-data.js";

/** About three hours of words. A larger file would take several times its size in memory, here and in the page. */
const MAX_BYTES = 10e6;

/** Undefined when the file holds anything that the page does not show. An EAF does: it names folders and people. */
export async function shownResult(
  input: Input,
  source: FileSource,
  detection: Detection,
  options: ReportOptions,
): Promise<RecordingData["result"]> {
  const { document, annotation } = source;
  if (input.format === "eaf" || (document && !isAllShown(document, detection, options))) return undefined;
  // The page cannot unpack a file.
  if (annotation && "gzipped" in annotation.document && annotation.document.gzipped) return undefined;
  const has = (name: string) => annotation?.document.tiers.some((tier) => tier.name === name);
  const isResult = detection.tiers.every(({ name }) => has(name));
  const resultPath = isResult ? input.path : newResultPath(input);
  const tiers = newTiersOf(detection, options).filter(({ name }) => !has(name));
  const bytes = await resultBytes({ input, source, resultPath, span: detection.recording.span }, tiers);
  if (bytes.length > MAX_BYTES) return undefined;
  return { name: basename(resultPath), base64: Buffer.from(bytes).toString("base64") };
}

function isAllShown(document: AnnotationDocument, detection: Detection, options: ReportOptions): boolean {
  const speakers = detection.tiers.map(({ voice }) => voice.speaker);
  const shown = new Set([
    ...speakers.map((speaker) => speaker?.tier),
    ...speakers.flatMap((speaker) => options.reference?.map((name) => referenceTier(document, name, speaker)) ?? []),
  ]);
  const ours = new Set(newTierNames(detection, { ...options, scoreTier: true }));
  const texts = detection.tiers.flatMap(({ voice, units }) =>
    voice.hasWords ? units : (voice.speaker?.utterances ?? []),
  );
  const shownWords = new Set(texts.flatMap(wordsIn));
  // A tier may also hold remarks, or sentences that fit no sound. A plain transcript stays out of the result.
  const isShown = (tier: Tier) =>
    (shown.has(tier) || ours.has(tier.name)) && tier.annotations.flatMap(wordsIn).every((word) => shownWords.has(word));
  return document.tiers.every((tier) => tier.untimed || isShown(tier));
}

/** Marks and the codes for pauses have up to three Latin letters, and tell nothing. */
function wordsIn({ label }: Interval): string[] {
  return label.match(/(?![a-z]{1,3}(?!\p{L}))(?<!\p{L})\p{L}+/giu) ?? [];
}

function referenceTier({ tiers }: AnnotationDocument, name: string, speaker: Speaker | undefined) {
  try {
    return speakersTierNamed(tiers, name, speaker);
  } catch (error) {
    if (!(error instanceof MissingTierError)) throw error;
  }
}
