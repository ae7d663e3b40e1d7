/** The labels that the user has changed in the page: undone, redone, and kept by the browser across reloads. */
import type { Level } from "../../common/span.js";
import type { Content, Unit } from "./content.js";

/** Units go by their number in the page, since other local pages can read this storage. */
type Flip = readonly [unit: number, level: Level];

interface State {
  readonly flips: Flip[];
  /** How many of the flips are in force. The rest were undone. */
  done: number;
  /** The labels in the file that was saved last. */
  saved: Flip[];
}

export class History {
  /** False when the browser refuses storage, as some do for local files. */
  isKept = true;
  private readonly units: readonly Unit[];
  private readonly key: string;
  private readonly levels: Content["levels"];
  private readonly onChange: (changed: readonly Unit[]) => void;
  private state: State = { flips: [], done: 0, saved: [] };
  /** The level of each unit that a flip in force has touched. */
  private flipped = new Map<number, Level>();

  constructor({ recordings, id, levels }: Content, onChange: (changed: readonly Unit[]) => void) {
    this.units = recordings.flatMap(({ utterances }) => utterances.flatMap(({ units }) => units));
    this.key = `3pro-report-${id}`;
    this.levels = levels;
    this.onChange = onChange;
    // The same page may be open in another tab.
    addEventListener("storage", ({ key }) => key === this.key && this.restore());
    addEventListener("beforeunload", (event) => this.unsaved.length > 0 && event.preventDefault());
  }

  get canUndo(): boolean {
    return this.state.done > 0;
  }

  get canRedo(): boolean {
    return this.state.done < this.state.flips.length;
  }

  /** What a saved file must state. A label that was saved and then flipped back may be in the user's file by now. */
  get corrected(): Unit[] {
    return this.correctedNumbers().map((number) => this.units[number]);
  }

  get unsaved(): Unit[] {
    const saved = new Map(this.state.saved);
    return this.correctedNumbers()
      .filter((number) => saved.get(number) !== this.units[number].level)
      .map((number) => this.units[number]);
  }

  /** With three levels, a flip goes round them. */
  nextLevelOf({ level, original }: Unit): Level {
    if (this.levels === 3) return ((level + 1) % 3) as Level;
    return level > 0 ? 0 : original || 2;
  }

  /** This and the next two return the unit whose label they changed. */
  flip(unit: Unit): Unit | undefined {
    const { flips, done } = this.state;
    flips.splice(done, Infinity, [this.units.indexOf(unit), this.nextLevelOf(unit)]);
    return this.redo();
  }

  undo(): Unit | undefined {
    return this.canUndo ? this.goTo(this.state.done - 1) : undefined;
  }

  redo(): Unit | undefined {
    return this.canRedo ? this.goTo(this.state.done + 1) : undefined;
  }

  markSaved(): void {
    this.state.saved = this.correctedNumbers().map((number) => [number, this.units[number].level]);
    this.goTo(this.state.done);
  }

  restore(): void {
    try {
      this.state = JSON.parse(localStorage.getItem(this.key) ?? "null") ?? this.state;
    } catch {
      this.isKept = false;
    }
    this.relabel();
  }

  private goTo(done: number): Unit | undefined {
    this.state.done = done;
    try {
      localStorage.setItem(this.key, JSON.stringify(this.state));
    } catch {
      this.isKept = false;
    }
    return this.relabel()[0];
  }

  private relabel(): Unit[] {
    const before = this.flipped;
    this.flipped = new Map(this.state.flips.slice(0, this.state.done));
    const changed: Unit[] = [];
    for (const number of new Set([...before.keys(), ...this.flipped.keys()])) {
      const unit = this.units[number];
      const level = this.flipped.get(number) ?? unit.original;
      if (level !== unit.level) changed.push(unit);
      unit.level = level;
    }
    this.onChange(changed);
    return changed;
  }

  private correctedNumbers(): number[] {
    const differing = [...this.flipped.keys()].filter(
      (number) => this.flipped.get(number) !== this.units[number].original,
    );
    return [...new Set([...differing, ...this.state.saved.map(([number]) => number)])].sort((a, b) => a - b);
  }
}
