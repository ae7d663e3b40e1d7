/** Detect prominence: the new tiers go into the user's own TextGrid, so that its id and its open editors stay. */

import { tiled } from "../../annotation/formats/textgrid/print.js";
import type { AnnotationDocument, NewTier } from "../../annotation/model.js";
import { findSpeakers } from "../../annotation/speakers.js";
import { uniqueName } from "../../annotation/tier-names.js";
import { alignedWithWords } from "../../annotation/units.js";
import type { Span } from "../../common/span.js";
import { createDetector } from "../../detection/detector.js";
import { DETECT_OPTIONS, type DetectOptions } from "../../detection/options.js";
import { newTiersOf, SCORE_SUFFIX } from "../../detection/outputs.js";
import type { DetectedTier, Detection } from "../../detection/types.js";
import { withAlignedWords } from "./alignment.js";
import { optionsOf } from "./options.js";
import type { Job, Reply, Request } from "./request.js";
import { call, type Script } from "./script.js";
import { sourceOf } from "./source.js";

export async function detect(job: Job): Promise<Reply> {
  const { request } = job;
  const given = optionsOf(request, DETECT_OPTIONS);
  const source = await sourceOf(job);
  const grid = source.document;
  if (grid && request.field("alignerLanguage")) {
    const sentenceTiers = tiersToAlign(grid, given);
    if (sentenceTiers.length > 0) return { status: "sentences", detail: sentenceTiers.map((n) => `${n} `).join("") };
  }

  const aligned =
    grid && request.field("alignedTiers") ? withAlignedWords(grid, given, request.all("word")) : undefined;
  const detector = await createDetector({ ...given, ...aligned?.options });
  const detection = withFreeNames(await detector.detect({ ...source, document: aligned?.document ?? grid }), grid);
  const tiers = [...(aligned?.wordTiers ?? []), ...newTiersOf(detection, given)];
  const lines = [...detection.tiers.map(summaryOf), ...(aligned?.notes ?? []), ...detection.recording.notes];
  if (source.pitch) lines.push("The selected pitch was used in place of 3PRO's own.");
  return {
    status: "done",
    detail: [...lines, detection.citation].join("\n"),
    script: grid ? extendGrid(request, grid, tiers) : createGrid(request, tiers),
  };
}

/** The numbers of the chosen tiers that hold sentences. */
function tiersToAlign(grid: AnnotationDocument, options: DetectOptions): number[] {
  if (options.decoding === "window") return [];
  return findSpeakers(grid, options).flatMap(({ words, tier }) => (words ? [] : grid.tiers.indexOf(tier) + 1));
}

/** No tier is ever replaced here: a name in use gets a suffix. */
function withFreeNames(detection: Detection, grid: AnnotationDocument | undefined): Detection {
  const taken = new Set(
    grid?.tiers.flatMap(({ name }) => [name, name.endsWith(SCORE_SUFFIX) ? name.slice(0, -SCORE_SUFFIX.length) : name]),
  );
  const tiers = detection.tiers.map((tier) => {
    const name = uniqueName(tier.name, taken);
    taken.add(name);
    return { ...tier, name };
  });
  return { ...detection, tiers };
}

function summaryOf({ name, units, voice }: DetectedTier): string {
  const marked = units.filter(({ level }) => level > 0).length;
  const kind = voice.hasWords ? `intervals of "${voice.speaker?.tier.name}"` : "detected syllables";
  return `Tier "${name}" marks ${marked} of the ${units.length} ${kind}.`;
}

function extendGrid(request: Request, grid: AnnotationDocument, tiers: readonly NewTier[]): Script {
  return [call("selectObject", request.number("grid")), ...insertTiers(tiers, grid.tiers.length, grid)];
}

function createGrid(request: Request, tiers: readonly NewTier[]): Script {
  const domain = { start: request.number("soundStart"), end: request.number("soundEnd") };
  return [
    // A TextGrid cannot be made without a tier.
    call("Create TextGrid", domain.start, domain.end, "temporary", ""),
    call("Rename", request.text("soundName")),
    ...insertTiers(tiers, 1, domain),
    call("Remove tier", 1),
  ];
}

/** Praat can merge a tier from a file only into a new object. These commands take it microseconds each. */
function insertTiers(tiers: readonly NewTier[], existing: number, domain: Span): Script {
  return tiers.flatMap((tier, i) => {
    const position = existing + i + 1;
    const intervals = tiled(alignedWithWords(tier).intervals, domain);
    return [
      call("Insert interval tier", position, tier.name),
      ...intervals.slice(1).map(({ start }) => call("Insert boundary", position, start)),
      ...intervals.flatMap(({ label }, j) => (label ? call("Set interval text", position, j + 1, label) : [])),
    ];
  });
}
