import { maximum } from "../../common/statistics.js";
import { Card, type CardContext } from "./card.js";
import { differencesOf, type Recording, type Unit, type Utterance } from "./content.js";
import { html } from "./dom.js";

export interface View {
  readonly doubtfulFirst: boolean;
  readonly onlyDiffering: boolean;
}

/** The utterances, in the order asked for. Only those near the window have their figures. */
export class CardList {
  /** The cards on the page, from the top. */
  shown: Card[] = [];
  private readonly element: HTMLElement;
  private readonly headings = new Map<Recording, HTMLElement>();
  private readonly cards = new Map<Utterance, Card>();
  private readonly byElement = new Map<Element | null, Card>();

  constructor(element: HTMLElement, recordings: readonly Recording[], context: CardContext) {
    this.element = element;
    let width = element.clientWidth;
    for (const recording of recordings) {
      this.headings.set(recording, headingOf(recording));
      for (const utterance of recording.utterances) this.cards.set(utterance, new Card(utterance, width, context));
    }

    const drawNearby = (entries: IntersectionObserverEntry[]) => {
      for (const { target, isIntersecting } of entries)
        this.byElement.get(target)?.[isIntersecting ? "draw" : "erase"]();
    };
    const observer = new IntersectionObserver(drawNearby, { rootMargin: "100% 0px" });
    for (const card of this.cards.values()) {
      this.byElement.set(card.element, card);
      observer.observe(card.element);
    }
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
    const cardsOf = ({ utterances }: Recording) =>
      utterances.filter((utterance) => !onlyDiffering || differs(utterance)).map((utterance) => this.cardOf(utterance));
    const sections = [...this.headings].map(([recording, heading]) => ({ heading, cards: cardsOf(recording) }));
    const page = document.createDocumentFragment();
    this.shown = sections.flatMap(({ cards }) => cards);
    if (doubtfulFirst) {
      const doubts = new Map(this.shown.map((card) => [card, maximum(card.utterance.units.map((unit) => unit.doubt))]));
      this.shown.sort((a, b) => (doubts.get(b) ?? 0) - (doubts.get(a) ?? 0));
      for (const card of this.shown) page.append(card.element);
    } else {
      for (const { heading, cards } of sections) {
        if (cards.length > 0 || !onlyDiffering) page.append(heading);
        for (const card of cards) page.append(card.element);
      }
    }
    if (onlyDiffering && this.shown.length === 0) page.append(html("p", {}, "No label differs from the reference."));
    this.element.classList.toggle("mixed", doubtfulFirst && sections.length > 1);
    this.element.replaceChildren(page);
  }

  headingOf(recording: Recording): HTMLElement {
    return this.headings.get(recording) as HTMLElement;
  }

  cardOf(utterance: Utterance): Card {
    return this.cards.get(utterance) as Card;
  }

  cardAround(element: Element): Card | undefined {
    return this.byElement.get(element.closest("article"));
  }

  focus(unit: Unit): Card {
    const card = this.cardOf(unit.utterance);
    card.focus(unit.utterance.units.indexOf(unit));
    return card;
  }
}

function differs(utterance: Utterance): boolean {
  return utterance.units.flatMap(differencesOf(utterance)).includes(true);
}

function headingOf({ file, notes }: Recording): HTMLElement {
  const warnings = notes.map((note) => html("p", { class: "note" }, note));
  return html("div", { class: "recording", tabindex: -1 }, html("h2", {}, file), ...warnings);
}
