/** Finds earlier results in a TextGrid. */
import { isPauseLabel } from "../../annotation/labels.js";
import type { AnnotationDocument, Tier } from "../../annotation/model.js";
import { overlapping, sharedBoundaries } from "../../annotation/tier-content.js";
import { parseTierName, speakerIn } from "../../annotation/tier-names.js";
import { groupBy } from "../../common/group-by.js";
import type { Span } from "../../common/span.js";
import { argMax, maximum } from "../../common/statistics.js";
import { DEFAULT_TIER_NAME } from "../../detection/outputs.js";
import { isUntouched, type Origin, originOf } from "./history.js";
import { laterOptionsOf } from "./options.js";
import type { Request } from "./request.js";

/** A prominence tier, which the user may have corrected. */
export interface Marks {
  readonly tier: Tier;
  /** The tier whose boundaries it has; absent when its units are detected syllables. */
  readonly units?: Tier;
  readonly origin?: Origin;
  /** Why a newer tier was passed over. */
  readonly note?: string;
}

/** One tier for each speaker: the editor's selected one, else a named one, else the newest with corrections. */
export function findAllMarks(grid: AnnotationDocument, request: Request): Marks[] {
  const selected = selectedTierOf(grid, request);
  const ownName = laterOptionsOf(request).outputTier ?? DEFAULT_TIER_NAME;
  const named = request.has("options") ? laterOptionsOf(request).outputTier : undefined;
  const isOurs = ({ tier, origin }: Marks) =>
    origin ||
    /prominence/i.test(tier.name) ||
    tier.name.includes(ownName) ||
    (tier === selected && labelsOf(tier).some(isProminenceMark));
  const newestFirst = grid.tiers
    .filter(holdsMarks)
    .map((tier) => ({ tier, origin: originOf(request, grid, tier) }))
    .filter(isOurs)
    .map((marks) => ({ ...marks, units: unitsOf(marks.tier, grid) }))
    .reverse();
  const speakers = groupBy(newestFirst, ({ tier, units }) => units ?? tier.name.replace(/-\d+$/, ""));
  return [...speakers.values()].map((rivals) => {
    const chosen = rivals.find(({ tier }) => tier === selected || tier.name === named);
    if (chosen) return chosen;
    const [newest] = rivals;
    const corrected = rivals.find(({ tier, origin }) => !isUntouched(tier, origin)) ?? newest;
    if (corrected === newest) return newest;
    const note = `Tier "${corrected.tier.name}" is used, as "${newest.tier.name}" is newer but has no corrections.`;
    return { ...corrected, note };
  });
}

/** The marks on, or for, the editor's selected tier; else those of whoever speaks most during `span`. */
export function findMarks(grid: AnnotationDocument, request: Request, span: Span): Marks | undefined {
  const selected = selectedTierOf(grid, request);
  const all = findAllMarks(grid, request);
  const speech = ({ tier, units }: Marks) => labelsOf({ annotations: overlapping((units ?? tier).annotations, span) });
  return (
    all.find(({ tier, units }) => selected && (tier === selected || units === selected)) ??
    all[argMax(all.map((marks) => speech(marks).length))]
  );
}

function selectedTierOf({ tiers }: AnnotationDocument, request: Request): Tier | undefined {
  return tiers[request.number("selectedTier") - 1];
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
  const best = maximum(likeness);
  // Of tiers with the same boundaries, the name tells whose words the marks are about.
  const equals = candidates.filter((_, i) => best > 0.6 && likeness[i] === best);
  const speakerOf = ({ name }: Tier) => speakerIn(parseTierName(name).affix);
  const own = equals.filter((tier) => speakerOf(tier) === speakerOf(marks));
  return own.find(({ name }) => parseTierName(name).role === "words") ?? own[0] ?? equals[0];
}
