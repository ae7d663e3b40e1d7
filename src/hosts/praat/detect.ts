/** Detect prominence: the new tiers go into the user's own TextGrid, so that its id and its open editors stay. */
import { addTiers, createAnnotation, readAnnotation } from "../../annotation/document.js";
import { tiled } from "../../annotation/formats/textgrid/print.js";
import type { AnnotationDocument, NewTier, Tier } from "../../annotation/model.js";
import { uniqueName } from "../../annotation/tier-names.js";
import type { Span } from "../../common/span.js";
import { createDetector } from "../../detection/detector.js";
import { DETECT_OPTIONS } from "../../detection/options.js";
import { newTiersOf } from "../../detection/outputs.js";
import type { DetectedTier } from "../../detection/types.js";
import { fileError } from "../../files/failures.js";
import { readUserFile } from "../../files/read.js";
import { remember } from "./history.js";
import { fullPath, optionsOf } from "./options.js";
import type { Job, Reply, Request } from "./request.js";
import { call, type Script } from "./script.js";
import { soundSpanOf, sourceOf } from "./source.js";

export async function detect(job: Job): Promise<Reply> {
  const { request } = job;
  const options = optionsOf(request, DETECT_OPTIONS);
  const source = await sourceOf(job);
  const grid = source.document;
  const transcript = await transcriptOf(request);
  const detector = await createDetector(options);
  const detection = await detector.detect({ ...source, document: transcript ?? grid });

  // No tier is ever replaced here. The voices are named first, as the names of other outputs follow theirs.
  const voices = withFreeNames(detection.tiers, grid);
  const outputs = newTiersOf({ ...detection, tiers: voices }, options);
  const domain = grid ?? soundSpanOf(request);
  const tiers = grid && !transcript ? await addedTo(grid, outputs) : await createdFrom(transcript, outputs, domain);
  const names = new Set(voices.map(({ name }) => name));
  for (const tier of tiers) if (names.has(tier.name)) await remember(request, domain, tier, options, source.pitch);

  const lines = [...voices.map(summaryOf), ...detection.recording.notes];
  if (source.pitch) lines.push("The selected pitch was used in place of 3PRO's own.");
  return {
    status: "done",
    detail: [...lines, detection.citation].join("\n"),
    script: grid ? extendGrid(request, grid, tiers) : createGrid(request, tiers),
  };
}

async function transcriptOf(request: Request): Promise<AnnotationDocument | undefined> {
  const typed = request.field("transcript");
  if (!typed) return undefined;
  const path = fullPath(typed, "the transcript file");
  const { readTranscript } = await import("../../annotation/transcripts.js");
  try {
    return await readTranscript(readUserFile(path));
  } catch (error) {
    throw fileError(error, "read", path);
  }
}

function withFreeNames<T extends { name: string }>(tiers: readonly T[], grid: AnnotationDocument | undefined): T[] {
  const taken = new Set(grid?.tiers.map(({ name }) => name));
  return tiers.map((tier) => {
    const name = uniqueName(tier.name, taken);
    taken.add(name);
    return name === tier.name ? tier : { ...tier, name };
  });
}

/** The tiers as the command line would write them into this TextGrid. */
async function addedTo(grid: AnnotationDocument, outputs: readonly NewTier[]): Promise<readonly Tier[]> {
  const { bytes } = await addTiers(grid, withFreeNames(outputs, grid));
  return (await readAnnotation(bytes, "textgrid")).tiers.slice(grid.tiers.length);
}

async function createdFrom(from: AnnotationDocument | undefined, tiers: readonly NewTier[], span: Span) {
  return (await readAnnotation(await createAnnotation("textgrid", { span, tiers, from }), "textgrid")).tiers;
}

function summaryOf({ name, units, voice }: DetectedTier): string {
  const marked = units.filter(({ level }) => level > 0).length;
  const kind = voice.hasWords
    ? `intervals of "${(voice.wordTier ?? voice.speaker?.tier)?.name}"`
    : "detected syllables";
  return `Tier "${name}" marks ${marked} of the ${units.length} ${kind}.`;
}

function extendGrid(request: Request, grid: AnnotationDocument, tiers: readonly Tier[]): Script {
  const insertions = insertTiers(withFreeNames(tiers, grid), grid.tiers.length, grid);
  return [call("selectObject", request.number("grid")), ...insertions];
}

function createGrid(request: Request, tiers: readonly Tier[]): Script {
  const domain = soundSpanOf(request);
  return [
    // A TextGrid cannot be made without a tier.
    call("Create TextGrid", domain.start, domain.end, "temporary", ""),
    call("Rename", request.text("name")),
    ...insertTiers(tiers, 1, domain),
    call("Remove tier", 1),
  ];
}

/** Praat can merge a tier from a file only into a new object. These commands take it microseconds each. */
function insertTiers(tiers: readonly Tier[], existing: number, domain: Span): Script {
  return tiers.flatMap(({ name, kind, annotations }, i) => {
    const position = existing + i + 1;
    const opening = call(`Insert ${kind} tier`, position, name);
    if (kind === "point") {
      return [opening, ...annotations.map(({ start, label }) => call("Insert point", position, start, label))];
    }
    const intervals = tiled(annotations, domain);
    return [
      opening,
      ...intervals.slice(1).map(({ start }) => call("Insert boundary", position, start)),
      ...intervals.flatMap(({ label }, j) => (label ? call("Set interval text", position, j + 1, label) : [])),
    ];
  });
}
