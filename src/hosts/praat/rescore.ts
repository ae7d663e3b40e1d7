/** Analyses a recording again as it was for an earlier result, to see what lay behind the labels. */
import { overlapping } from "../../annotation/tier-content.js";
import type { Span } from "../../common/span.js";
import { argMax } from "../../common/statistics.js";
import { withCorrections } from "../../detection/corrections.js";
import { createDetector } from "../../detection/detector.js";
import type { DetectedTier, Source } from "../../detection/types.js";
import type { Marks } from "./marks.js";
import { laterOptionsOf } from "./options.js";
import type { Request } from "./request.js";

/** The voice that `marks` are about, under their name. Without marks, every voice. */
export async function rescore(source: Source, request: Request, marks: Marks | undefined) {
  const grid = source.document;
  const given = laterOptionsOf(request, marks?.origin?.options);
  const tier = grid && marks?.units ? [String(grid.tiers.indexOf(marks.units) + 1)] : given.tier;
  const detector = await createDetector({ ...given, tier });
  const detection = await detector.detect({ ...source, pitch: source.pitch ?? marks?.origin?.pitch });
  if (!grid || !marks) return { detector, detection };

  const { name } = marks.tier;
  const voice = detection.tiers.find((each) => name.startsWith(each.name)) ?? busiest(detection.tiers, grid);
  return { detector, detection: { ...detection, tiers: [{ ...voice, name }] } };
}

/** The same, with the labels that the tier now holds. */
export async function rescoreWithCorrections(source: Source, request: Request, marks: Marks | undefined) {
  const { detector, detection } = await rescore(source, request, marks);
  if (!source.document || !marks) return { detector, detection };
  // Another tier may have the same name.
  const result = { ...source.document, tiers: [marks.tier, ...source.document.tiers] };
  return { detector, detection: withCorrections(detection, result) };
}

/** The voice that says most during `span`. */
export function busiest(tiers: readonly DetectedTier[], span: Span): DetectedTier {
  return tiers[argMax(tiers.map(({ units }) => overlapping(units, span).length))];
}
