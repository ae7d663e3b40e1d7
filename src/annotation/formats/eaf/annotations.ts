/** New annotations and time slots, with ids that the file does not use yet. */
import type { Interval } from "../../../common/span.js";
import type { RawAnnotation } from "./parse.js";
import { element, type NewElement } from "./xml.js";

const NUMBERED_ID = /^(?:a|ts)\d{1,15}$/;

export function milliseconds(seconds: number): number {
  return Math.max(0, Math.round(seconds * 1000));
}

/** The intervals as an EAF tier can hold them: in whole milliseconds from 0 on, lasting, and without overlap. */
export function alignable(intervals: readonly Interval[]): Interval[] {
  const rounded = intervals
    .map(({ start, end, label }) => ({ start: milliseconds(start) / 1000, end: milliseconds(end) / 1000, label }))
    .filter(({ start, end }) => end > start);
  return rounded
    .map((interval, i) => ({ ...interval, end: Math.min(interval.end, rounded[i + 1]?.start ?? interval.end) }))
    .filter(({ start, end }) => end > start);
}

function annotation(name: string, label: string, attributes: NewElement["attributes"]): NewElement {
  return element("ANNOTATION", {}, [element(name, attributes, [element("ANNOTATION_VALUE", {}, label)])]);
}

export class AnnotationMaker {
  /** The N of the last id `aN` given out. */
  lastAnnotation = 0;
  #lastSlot = 0;
  readonly #slots: { id: string; time: number }[] = [];

  /** `usedIds` are those of slots and annotations alike, which share one namespace. */
  constructor(usedIds: Iterable<string> = []) {
    for (const id of usedIds) {
      if (!NUMBERED_ID.test(id)) continue;
      if (id[0] === "a") this.lastAnnotation = Math.max(this.lastAnnotation, Number(id.slice(1)));
      else this.#lastSlot = Math.max(this.#lastSlot, Number(id.slice(2)));
    }
  }

  /** `kept` is the annotation that this one replaces. Other tiers may depend on its id and slots. */
  aligned({ start, end, label }: Interval, entryId?: string, kept?: RawAnnotation): NewElement {
    return annotation("ALIGNABLE_ANNOTATION", label, {
      ANNOTATION_ID: kept?.id ?? `a${++this.lastAnnotation}`,
      CVE_REF: entryId,
      TIME_SLOT_REF1: kept?.startSlot ?? this.#newSlot(start),
      TIME_SLOT_REF2: kept?.endSlot ?? this.#newSlot(end),
    });
  }

  associated(parentId: string | undefined, label: string, entryId?: string, kept?: RawAnnotation): NewElement {
    return annotation("REF_ANNOTATION", label, {
      ANNOTATION_ID: kept?.id ?? `a${++this.lastAnnotation}`,
      ANNOTATION_REF: parentId,
      CVE_REF: entryId,
    });
  }

  /** The slots made so far, in time order. */
  slots(): NewElement[] {
    return this.#slots
      .toSorted((a, b) => a.time - b.time)
      .map(({ id, time }) => element("TIME_SLOT", { TIME_SLOT_ID: id, TIME_VALUE: time }));
  }

  #newSlot(seconds: number): string {
    const id = `ts${++this.#lastSlot}`;
    this.#slots.push({ id, time: milliseconds(seconds) });
    return id;
  }
}
