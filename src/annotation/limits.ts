/** Limits on annotation files, far above real use. */
import { InputError } from "../common/errors.js";

const MAX_MEGABYTES = 256;

/** The largest annotation or pitch file, after unpacking. An EAF of this size has about 600,000 annotations. */
export const MAX_ANNOTATION_BYTES = MAX_MEGABYTES * 2 ** 20;

/** The deepest nesting of XML elements, and of tiers under tiers. */
export const MAX_DEPTH = 64;

const MAX_TIERS = 1000;
const MAX_MILLION_ANNOTATIONS = 2;

export function fileTooLarge(): InputError {
  return new InputError(`The file holds more than the limit of ${MAX_MEGABYTES} MB. Split it into shorter parts.`);
}

export function checkAnnotationCount(count: number): void {
  if (count > MAX_MILLION_ANNOTATIONS * 1e6) {
    throw new InputError(
      `The file counts more than the limit of ${MAX_MILLION_ANNOTATIONS} million annotations. Split it into shorter parts.`,
    );
  }
}

export function checkTierCount(count: number): void {
  if (count > MAX_TIERS) {
    throw new InputError(`The file has more than the limit of ${MAX_TIERS} tiers. Use a copy with fewer of them.`);
  }
}
