/** What happens when a file already has a tier with the new tier's name. */
import { InputError } from "../common/errors.js";
import { isMark, isPauseLabel, vocabularyOf } from "./labels.js";
import type { Tier } from "./model.js";
import { parseTierName } from "./tier-names.js";

/** Throws unless the one tier of that name may make way for a result that differs from it. */
export function checkReplaceable([existing, another]: readonly Tier[], replace: boolean): void {
  const otherName = "give the new tier another name with --output-tier";
  if (another) throw new InputError(`Several tiers are called "${existing.name}". Rename them, or ${otherName}.`);
  if (isUsersOwn(existing)) {
    throw new InputError(`Tier "${existing.name}" holds other work and is never replaced, so ${otherName}.`);
  }
  if (!replace) {
    throw new InputError(
      `Tier "${existing.name}" already exists and differs, so it may have been corrected by hand. ` +
        `Use --replace to overwrite it, or ${otherName}.`,
    );
  }
}

/** Whether a tier is plainly not one of ours, even after corrections. */
function isUsersOwn({ name, kind, annotations }: Tier): boolean {
  const labelled = annotations.filter(({ label }) => !isPauseLabel(label));
  const texts = labelled.filter(({ label }) => !isMark(label));
  if (kind === "point") return true;
  if (/prominence/i.test(name) || texts.length <= labelled.length / 2) return false;
  return (
    parseTierName(name).role !== undefined ||
    vocabularyOf(texts).size > 3 ||
    texts.some(({ label }) => /\S\s+\S+\s+\S/.test(label))
  );
}
