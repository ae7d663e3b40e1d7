/** Finds an earlier result in a TextGrid, and analyses the recording again to see what lay behind it. */

import { isPauseLabel } from "../../annotation/labels.js";
import type { AnnotationDocument, Tier } from "../../annotation/model.js";
import { readReference } from "../../annotation/reference.js";
import { overlapping, sharedBoundaries } from "../../annotation/tier-content.js";
import type { Level, Span } from "../../common/span.js";
import { argMax } from "../../common/statistics.js";
import { createDetector } from "../../detection/detector.js";
import { DETECT_OPTIONS } from "../../detection/options.js";
import { DEFAULT_TIER_NAME } from "../../detection/outputs.js";
import type { Source } from "../../detection/types.js";
import { optionsOf } from "./options.js";
import type { Request } from "./request.js";

/** A prominence tier, which the user may have corrected. */
export interface Marks {
  readonly tier: Tier;
  /** The tier whose boundaries it has; absent when its units are detected syllables. */
  readonly units?: Tier;
  /** The labels as `3pro evaluate` reads them. */
  levelOf(unit: Span): Level;
}

/** The marks on, or for, the editor's selected tier; else the newest for whoever speaks most during `span`. */
export function findMarks(grid: AnnotationDocument, request: Request, span: Span): Marks | undefined {
  const selected = grid.tiers[request.number("selectedTier") - 1];
  const ownName = request.field("newTier") ?? DEFAULT_TIER_NAME;
  const isOurs = (tier: Tier) => /prominence/i.test(tier.name) || tier.name.includes(ownName);
  const newestFirst = grid.tiers
    .filter(
      (tier) => holdsMarks(tier) && (isOurs(tier) || (tier === selected && labelsOf(tier).some(isProminenceMark))),
    )
    .map((tier) => {
      const { levelOf } = readReference({ ...grid, tiers: [tier] }, tier.name, undefined);
      return { tier, units: unitsOf(tier, grid), levelOf };
    })
    .reverse();
  const speech = ({ tier, units }: Marks) => labelsOf({ annotations: overlapping((units ?? tier).annotations, span) });
  return (
    newestFirst.find(({ tier, units }) => selected && (tier === selected || units === selected)) ??
    newestFirst[argMax(newestFirst.map((marks) => speech(marks).length))]
  );
}

function labelsOf({ annotations }: Pick<Tier, "annotations">): string[] {
  return annotations.map(({ label }) => label.trim()).filter((label) => !isPauseLabel(label));
}

function isProminenceMark(label: string): boolean {
  return /^p\??$/i.test(label);
}

/** People who correct a tier also leave the odd remark on it, and a 0 where they found nothing prominent. */
function holdsMarks(tier: Tier): boolean {
  const labels = labelsOf(tier).filter((label) => label !== "0");
  return tier.kind === "interval" && labels.filter(isProminenceMark).length >= 0.75 * labels.length;
}

function unitsOf(marks: Tier, { tiers }: AnnotationDocument): Tier | undefined {
  const holdsText = (tier: Tier) => !holdsMarks(tier) && labelsOf(tier).some((label) => Number.isNaN(Number(label)));
  const candidates = tiers.filter((tier) => tier.kind === "interval" && holdsText(tier));
  const likeness = candidates.map(({ annotations }) =>
    Math.min(sharedBoundaries(annotations, marks.annotations), sharedBoundaries(marks.annotations, annotations)),
  );
  const best = argMax(likeness);
  return likeness[best] > 0.6 ? candidates[best] : undefined;
}

/** The scores of the voice that `marks` are about or, without marks, of the one that says most during `span`. */
export async function rescore(source: Source, request: Request, marks: Marks | undefined, span: Span) {
  const grid = source.document;
  const given = optionsOf(request, DETECT_OPTIONS);
  const units = marks?.units;
  const tier = grid && units ? [String(grid.tiers.indexOf(units) + 1)] : given.tier;
  const detector = await createDetector({ ...given, tier });
  const { tiers } = await detector.detect(source);
  const scored =
    tiers.find(({ name }) => marks?.tier.name.startsWith(name)) ??
    tiers[argMax(tiers.map((each) => overlapping(each.units, span).length))];
  return { detector, scored };
}
