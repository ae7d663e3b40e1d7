/** Whose tier it is, when a file already has one with the new tier's name. */
import { InputError } from "../common/errors.js";
import { isMark, isPauseLabel, vocabularyOf } from "./labels.js";
import type { NewTier, Tier } from "./model.js";
import { parseTierName } from "./tier-names.js";

/** Whether the file says that 3PRO wrote the tier. Only an EAF can say so. */
export function isSigned({ annotator }: Tier): boolean {
  return annotator?.startsWith("3PRO ") ?? false;
}

/** Throws unless the one tier of that name may make way for a result that differs from it. */
export function checkReplaceable([existing, another]: readonly Tier[], tier: NewTier, replace: boolean): void {
  const otherName = "give the new tier another name with --output-tier";
  if (another) throw new InputError(`Several tiers are called "${existing.name}". Rename them, or ${otherName}.`);
  if (!(existing.annotator?.trim() ? isSigned(existing) : couldBeVersionOf(existing, tier))) {
    throw new InputError(`Tier "${existing.name}" holds other work and is never replaced, so ${otherName}.`);
  }
  if (!replace) {
    throw new InputError(
      `Tier "${existing.name}" already exists and differs, so it may have been corrected by hand. ` +
        `Use --replace to overwrite it, or ${otherName}.`,
    );
  }
}

/** Where nobody signed a tier, its name and labels are all there is to go by. Corrections may add a few of their own. */
function couldBeVersionOf({ name, kind, annotations }: Tier, tier: NewTier): boolean {
  if (kind !== (tier.kind ?? "interval")) return false;
  const ours = new Set(tier.intervals.flatMap(({ label }) => label.split(" ")));
  const labelled = annotations.filter(({ label }) => !isPauseLabel(label));
  const foreign = labelled.filter(({ label }) => !isMark(label) && !label.split(" ").every((word) => ours.has(word)));
  if (/prominence/i.test(name) || foreign.length <= labelled.length / 2) return true;
  const isText = vocabularyOf(foreign).size > 3 || foreign.some(({ label }) => /\S\s+\S+\s+\S/.test(label));
  return kind === "interval" && !isText && parseTierName(name).role === undefined;
}
