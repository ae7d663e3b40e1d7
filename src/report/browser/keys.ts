import type { CardList } from "./list.js";
import { stop } from "./player.js";

/** What the keys do wherever the focus is. A step is 1, or -1 with Shift. */
export interface Commands {
  flip(): void;
  undo(): void;
  redo(): void;
  save(): void;
  stepThroughDoubts(step: number): void;
  stepThroughDisagreements(step: number): void;
  showIndex(): void;
}

export function listenToKeys(list: CardList, commands: Commands): void {
  addEventListener("keydown", (event) => {
    if (event.altKey) return;
    const action = event.ctrlKey || event.metaKey ? editingAction(event, commands) : plainAction(event, commands, list);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

type Actions = Partial<Record<string, () => void>>;

/** On a keyboard in another script, a key goes by its place. */
function nameOf({ key, code }: KeyboardEvent): string {
  return (/^\P{ASCII}$/u.test(key) ? code.replace("Key", "") : key).toLowerCase();
}

function editingAction(event: KeyboardEvent, { undo, redo, save }: Commands) {
  const actions: Actions = { z: event.shiftKey ? redo : undo, y: redo, s: save };
  return actions[nameOf(event)];
}

function plainAction(event: KeyboardEvent, commands: Commands, list: CardList) {
  const step = event.shiftKey ? -1 : 1;
  const actions: Actions = {
    escape: stop,
    f: commands.flip,
    n: () => commands.stepThroughDoubts(step),
    d: () => commands.stepThroughDisagreements(step),
    i: commands.showIndex,
    ...actionsOnUnit(event, list),
  };
  return actions[nameOf(event)];
}

function actionsOnUnit({ shiftKey, target }: KeyboardEvent, list: CardList): Actions {
  const card = target instanceof SVGElement && list.cardAround(target);
  if (!card) return {};
  const last = card.utterance.units.length - 1;
  const previous = list.shown[list.shown.indexOf(card) - 1];
  const next = list.shown[list.shown.indexOf(card) + 1];
  const play = () => card.play(shiftKey ? card.utterance : card.unit);
  return {
    arrowleft: () =>
      card.current > 0 ? card.focus(card.current - 1) : previous?.focus(previous.utterance.units.length - 1),
    arrowright: () => (card.current < last ? card.focus(card.current + 1) : next?.focus(0)),
    arrowup: () => previous?.focus(0),
    arrowdown: () => next?.focus(0),
    home: () => card.focus(0),
    end: () => card.focus(last),
    enter: play,
    " ": play,
  };
}
