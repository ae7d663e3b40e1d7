/** What becomes of a document's tiers in a new file of another format. */
import { shiftedBy } from "../common/shifted.js";
import type { Interval } from "../common/span.js";
import { withoutTrigraphs } from "./formats/praat/trigraphs.js";
import type { AnnotationDocument, AnnotationFormat, NewTier, Tier } from "./model.js";
import { uniqueName } from "./tier-names.js";

export class Conversion {
  readonly #from?: AnnotationDocument;
  readonly #toEaf: boolean;
  readonly #shift: number;
  /** A plain transcript's lines have no place on a time line. */
  readonly #timed: readonly Tier[];

  /** `shift` is the seconds to add to every time. */
  constructor(from: AnnotationDocument | undefined, to: AnnotationFormat, shift: number) {
    this.#from = from;
    this.#toEaf = to === "eaf";
    this.#shift = shift;
    this.#timed = from?.tiers.filter(({ untimed }) => !untimed) ?? [];
  }

  /** The document's own tiers. An EAF needs no blanks between annotations, but a different name for each tier. */
  carriedTiers(): NewTier[] {
    const names = new Set<string>();
    return this.#timed.map(({ name: own, kind, annotations, participant, annotator, parent: parentName }) => {
      const name = this.#toEaf ? uniqueName(own.replace(/[^ -~\xa0-\uffff]/g, " ") || "tier", names) : own;
      names.add(name);
      const kept = this.#toEaf && kind === "interval" ? annotations.filter(({ label }) => label.trim()) : annotations;
      // Only a transcript's words are known to lie inside their parent.
      const parent = this.#from?.format === "transcript" ? this.#timed.find((t) => t.name === parentName) : undefined;
      return { name, kind, intervals: this.#converted(kept), participant, annotator, parent, isIncluded: true };
    });
  }

  /** A new tier, for the file that holds the `carried` ones. */
  moved(tier: NewTier, carried: readonly Tier[]): NewTier {
    const parent = carried[this.#timed.indexOf(tier.parent as Tier)] ?? tier.parent;
    return { ...tier, intervals: this.#converted(tier.intervals), parent };
  }

  #converted(intervals: readonly Interval[]): Interval[] {
    const spell = this.#toEaf && this.#from?.format === "textgrid" ? withoutTrigraphs : String;
    return intervals.map((interval) => ({ ...shiftedBy(interval, this.#shift), label: spell(interval.label) }));
  }
}
