import { maximum } from "../../common/statistics.js";
import { Card } from "./card.js";
import type { Recording } from "./content.js";
import { html } from "./dom.js";

export interface View {
  readonly doubtfulFirst: boolean;
  readonly onlyDiffering: boolean;
}

/** The utterances, in the order asked for. Only those near the window have their figures. */
export class CardList {
  /** The cards on the page that have a unit to choose, from the top. */
  shown: Card[] = [];
  private readonly element: HTMLElement;
  private readonly sections = new Map<Recording, { readonly heading: HTMLElement; readonly cards: Card[] }>();
  private readonly cards = new Map<Element, Card>();

  constructor(element: HTMLElement, recordings: readonly Recording[], onChoose: (card: Card) => void) {
    this.element = element;
    let width = element.clientWidth;
    for (const recording of recordings) {
      const cards = recording.utterances.map((utterance) => new Card(utterance, width, onChoose));
      this.sections.set(recording, { heading: headingOf(recording), cards });
      for (const card of cards) this.cards.set(card.element, card);
    }

    const drawNearby = (entries: IntersectionObserverEntry[]) => {
      for (const { target, isIntersecting } of entries) this.cards.get(target)?.[isIntersecting ? "draw" : "erase"]();
    };
    const observer = new IntersectionObserver(drawNearby, { rootMargin: "100% 0px" });
    for (const target of this.cards.keys()) observer.observe(target);
    addEventListener("beforeprint", () => {
      for (const card of this.shown) card.draw();
    });
    addEventListener("resize", () => {
      if (element.clientWidth === width) return;
      width = element.clientWidth;
      for (const card of this.cards.values()) card.resize(width);
    });
  }

  show({ doubtfulFirst, onlyDiffering }: View): void {
    const isWanted = (card: Card) => !onlyDiffering || card.utterance.units.some((unit) => unit.differs);
    const page = document.createDocumentFragment();
    const cards = [...this.cards.values()].filter(isWanted);
    if (doubtfulFirst) {
      const doubts = new Map(cards.map((card) => [card, maximum(card.utterance.units.map((unit) => unit.doubt))]));
      cards.sort((a, b) => (doubts.get(b) ?? 0) - (doubts.get(a) ?? 0));
      for (const card of cards) page.append(card.element);
    } else {
      for (const section of this.sections.values()) {
        const wanted = section.cards.filter(isWanted);
        if (wanted.length > 0 || !onlyDiffering) page.append(section.heading);
        for (const card of wanted) page.append(card.element);
      }
    }
    if (onlyDiffering && cards.length === 0) page.append(html("p", {}, "No label differs from the reference."));
    this.element.classList.toggle("mixed", doubtfulFirst && this.sections.size > 1);
    this.element.replaceChildren(page);
    this.shown = cards.filter((card) => card.utterance.units.length > 0);
  }

  headingOf(recording: Recording): HTMLElement | undefined {
    return this.sections.get(recording)?.heading;
  }

  cardAround(target: EventTarget | null): Card | undefined {
    const article = target instanceof Element ? target.closest("article") : null;
    return article ? this.cards.get(article) : undefined;
  }
}

function headingOf({ file, notes }: Recording): HTMLElement {
  const warnings = notes.map((note) => html("p", { class: "note" }, note));
  return html("div", { class: "recording", tabindex: -1 }, html("h2", {}, file), ...warnings);
}
