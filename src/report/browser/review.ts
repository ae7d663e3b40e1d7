/** Goes from one doubtful word, or one disagreement, to the next, and says how far the user has come. */
import { clamp } from "../../common/statistics.js";
import { disagreementsOf } from "../tally.js";
import { hasWords, type Unit, type Utterance } from "./content.js";
import { html } from "./dom.js";
import type { CardList } from "./list.js";
import { digits } from "./numbers.js";
import { wasClose } from "./wording.js";

export class Review {
  readonly doubtCounter = html("output");
  readonly disagreementCounter = html("output");
  private readonly list: CardList;
  /** Every unit on the page, the most doubtful first. */
  private byDoubt: Unit[] = [];
  private position = -1;

  constructor(list: CardList) {
    this.list = list;
  }

  /** Starts again, among the utterances that are now shown. */
  reset(): void {
    this.byDoubt = this.shownUnits().sort((a, b) => b.doubt - a.doubt);
    this.position = -1;
    this.doubtCounter.value = placeAmong(-1, this.byDoubt.filter(wasClose).length);
    this.countDisagreements(undefined);
  }

  stepThroughDoubts(step: number): void {
    if (this.byDoubt.length === 0) return;
    this.position = clamp(this.position + step, 0, this.byDoubt.length - 1);
    const total = this.byDoubt.filter(wasClose).length;
    this.doubtCounter.value = this.position < total ? placeAmong(this.position, total) : "none left";
    this.visit(this.byDoubt[this.position]);
  }

  /** Goes on from the chosen unit, since correcting it takes it out of the disagreements. */
  stepThroughDisagreements(step: number, chosen: Unit | undefined): void {
    const units = step > 0 ? this.shownUnits() : this.shownUnits().reverse();
    const differing = new Set(this.disagreements());
    const from = units.indexOf(chosen as Unit);
    const next = units.find((unit, i) => i > from && differing.has(unit)) ?? units.find((unit) => differing.has(unit));
    if (!next) return;
    this.visit(next);
    this.countDisagreements(next);
  }

  countDisagreements(chosen: Unit | undefined): void {
    const units = this.disagreements();
    const index = units.indexOf(chosen as Unit);
    this.disagreementCounter.value = placeAmong(index, units.length);
  }

  private visit(unit: Unit): void {
    this.list.focus(unit).playInContext(unit);
  }

  private shownUnits(): Unit[] {
    return this.list.shown.flatMap(({ utterance }) => utterance.units);
  }

  private disagreements(): Unit[] {
    return this.list.shown.flatMap(({ utterance }) => disagreementsIn(utterance));
  }
}

/** The first unit of each, with any reference. */
function disagreementsIn(utterance: Utterance): Unit[] {
  const runs = disagreementsOf(utterance.units, hasWords(utterance)).flat();
  return [...new Set(runs.map(([first]) => first))].sort((a, b) => a.start - b.start);
}

function placeAmong(index: number, total: number): string {
  return index < 0 ? `${digits(total)} in all` : `${digits(index + 1)} of ${digits(total)}`;
}
