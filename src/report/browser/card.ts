import type { Span } from "../../common/span.js";
import type { UnitData } from "../page-data.js";
import type { Utterance } from "./content.js";
import { button, html } from "./dom.js";
import { drawFigure, type Figure } from "./figure.js";
import { type Layout, layOut } from "./layout.js";
import { play } from "./player.js";
import { isDoubtful, timesOf } from "./wording.js";

/** One utterance on the page. Its text is always there, for the browser's search; its figure only when wanted. */
export class Card {
  readonly utterance: Utterance;
  readonly element = html("article");
  /** The index of the unit that the Tab key reaches. */
  current = 0;
  private readonly canvas = html("div", { class: "figure" });
  private readonly onChoose: (card: Card) => void;
  private layout: Layout;
  private figure: Figure | undefined;

  constructor(utterance: Utterance, width: number, onChoose: (card: Card) => void) {
    this.utterance = utterance;
    this.onChoose = onChoose;
    this.layout = this.reserve(width);
    const place = [utterance.tier.speaker, `utterance ${utterance.number}`, timesOf(utterance)].filter(Boolean);
    const header = html(
      "header",
      {},
      button({ class: "play", "aria-label": `Play utterance ${utterance.number}` }, () => this.play(utterance)),
      this.transcript(),
      html("p", { class: "place" }, html("span", { class: "file" }, `${utterance.file} · `), place.join(" · ")),
    );
    this.element.append(header, this.canvas);
    this.element.addEventListener("focusin", () => this.draw());
  }

  get unit(): UnitData {
    return this.utterance.units[this.current];
  }

  draw(): Figure {
    if (this.figure) return this.figure;
    this.figure = drawFigure(this.utterance, this.layout);
    this.figure.units.forEach((element, index) => {
      if (index === this.current) element.tabIndex = 0;
      element.addEventListener("focus", () => this.choose(index));
      element.addEventListener("click", () => this.play(this.utterance.units[index]));
    });
    this.canvas.replaceChildren(...this.figure.lines);
    return this.figure;
  }

  /** Drops the figure, unless the keyboard is in it. */
  erase(): void {
    if (this.canvas.contains(document.activeElement)) return;
    this.figure = undefined;
    this.canvas.replaceChildren();
  }

  resize(width: number): void {
    this.layout = this.reserve(width);
    if (!this.figure) return;
    const hadFocus = this.canvas.contains(document.activeElement);
    this.figure = undefined;
    const { units } = this.draw();
    if (hadFocus) units[this.current].focus({ preventScroll: true });
  }

  focus(index: number): void {
    const element = this.draw().units[index];
    element.focus({ preventScroll: true });
    const holder = this.layout.lines.length > 1 ? element.ownerSVGElement : this.element;
    holder?.scrollIntoView({ block: "nearest" });
  }

  play(span: Span): void {
    play(this.utterance, span, (time) => this.figure?.showTime(time));
  }

  private transcript(): HTMLElement {
    const { text, units } = this.utterance;
    const line = html("p", { class: "transcript", dir: "auto" }, text);
    for (const [index, unit] of units.entries()) {
      if (!unit.label) continue;
      const word = html(unit.level > 0 ? "strong" : "span", isDoubtful(unit) ? { class: "doubtful" } : {}, unit.label);
      word.addEventListener("click", () => {
        this.focus(index);
        this.play(unit);
      });
      line.append(word, " ");
    }
    return line;
  }

  private choose(index: number): void {
    const { units } = this.draw();
    units[this.current].tabIndex = -1;
    units[index].tabIndex = 0;
    this.current = index;
    this.onChoose(this);
  }

  /** Takes the figure's room before it is drawn, so that the page does not jump. */
  private reserve(width: number): Layout {
    const layout = layOut(this.utterance, width);
    this.element.style.setProperty("--height", `${layout.lines.length * layout.lineHeight}px`);
    return layout;
  }
}
