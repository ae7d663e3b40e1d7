import type { Span } from "../../common/span.js";
import type { Unit, Utterance } from "./content.js";
import { button, html } from "./dom.js";
import { drawFigure, type Figure } from "./figure.js";
import { type Layout, layOut } from "./layout.js";
import { play, stop } from "./player.js";
import { isDoubtful, timesOf } from "./wording.js";

/** What the cards need from the page around them. */
export interface CardContext {
  readonly references: readonly string[];
  choose(unit: Unit): void;
  flip(unit: Unit): void;
}

/** Seconds heard on each side of a word under review: prominence is judged against its neighbours. */
const SURROUNDINGS = 0.6;

/** One utterance on the page. Its text is always there, for the browser's search; its figure only when wanted. */
export class Card {
  readonly utterance: Utterance;
  readonly element = html("article");
  /** The index of the unit that the Tab key reaches. */
  current = 0;
  private readonly canvas = html("div", { class: "figure" });
  private readonly transcript = html("p", { class: "transcript", dir: "auto" });
  private readonly playButton = button({ class: "play" }, () => (this.isPlaying ? stop() : this.play(this.utterance)));
  private readonly context: CardContext;
  private layout: Layout;
  private figure: Figure | undefined;
  private isPlaying = false;

  constructor(utterance: Utterance, width: number, context: CardContext) {
    this.utterance = utterance;
    this.context = context;
    this.layout = this.reserve(width);
    const file = html("span", { class: "file" }, `${utterance.recording.file} · `);
    const place = [utterance.tier.speaker, `utterance ${utterance.number}`, timesOf(utterance)].filter(Boolean);
    this.element.append(
      html("header", {}, this.playButton, this.transcript, html("p", { class: "place" }, file, place.join(" · "))),
      this.canvas,
    );
    this.element.addEventListener("focusin", () => this.draw());
    this.showTime(undefined);
    this.refresh();
  }

  get unit(): Unit {
    return this.utterance.units[this.current];
  }

  draw(): Figure {
    if (this.figure) return this.figure;
    this.figure = drawFigure(this.utterance, this.layout, this.context.references);
    this.figure.units.forEach((element, index) => {
      const unit = this.utterance.units[index];
      if (index === this.current) element.tabIndex = 0;
      element.addEventListener("focus", () => this.choose(index));
      element.addEventListener("click", ({ target }) => {
        element.focus({ preventScroll: true });
        element.querySelector(".flip")?.scrollIntoView({ block: "nearest" });
        if ((target as Element).matches(".flip")) this.context.flip(unit);
        else this.play(unit);
      });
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
    this.redraw();
  }

  /** Shows the labels as they now are. */
  refresh(): void {
    const { text, units } = this.utterance;
    const words = units.flatMap((unit, index) => (unit.label ? [this.wordOf(unit, index), " "] : []));
    this.transcript.replaceChildren(text, ...words);
    this.redraw();
  }

  focus(index: number): void {
    const element = this.draw().units[index];
    element.focus({ preventScroll: true });
    // From the largest that may fit the window to the smallest that must.
    const holder = this.layout.lines.length > 1 ? element.ownerSVGElement : this.element;
    for (const part of [holder, element.querySelector(".box"), element.querySelector(".flip")]) {
      part?.scrollIntoView({ block: "nearest" });
    }
  }

  play(span: Span): void {
    play(this.utterance, span, (time) => this.showTime(time));
  }

  playInContext({ start, end }: Span): void {
    this.play({
      start: Math.max(this.utterance.start, start - SURROUNDINGS),
      end: Math.min(this.utterance.end, end + SURROUNDINGS),
    });
  }

  private showTime(time: number | undefined): void {
    this.isPlaying = time !== undefined;
    this.playButton.classList.toggle("playing", this.isPlaying);
    this.playButton.setAttribute(
      "aria-label",
      `${this.isPlaying ? "Stop" : "Play"} utterance ${this.utterance.number}`,
    );
    this.figure?.showTime(time);
  }

  private redraw(): void {
    if (!this.figure) return;
    const hadFocus = this.canvas.contains(document.activeElement);
    this.figure = undefined;
    const { units } = this.draw();
    if (hadFocus) units[this.current].focus({ preventScroll: true });
  }

  private wordOf(unit: Unit, index: number): HTMLElement {
    const word = html(unit.level > 0 ? "strong" : "span", isDoubtful(unit) ? { class: "doubtful" } : {}, unit.label);
    word.addEventListener("click", () => {
      this.focus(index);
      this.play(unit);
    });
    return word;
  }

  private choose(index: number): void {
    const { units } = this.draw();
    units[this.current].tabIndex = -1;
    units[index].tabIndex = 0;
    this.current = index;
    this.context.choose(this.unit);
  }

  /** Takes the figure's room before it is drawn, so that the page does not jump. */
  private reserve(width: number): Layout {
    const layout = layOut(this.utterance, width);
    this.element.style.setProperty("--height", `${layout.lines.length * layout.lineHeight}px`);
    return layout;
  }
}
