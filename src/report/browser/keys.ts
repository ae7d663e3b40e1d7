import type { CardList } from "./list.js";
import { stop } from "./player.js";

export const keyHelp = (unit: string) => [
  ["← →", `previous, next ${unit}`],
  ["↑ ↓", "previous, next utterance"],
  ["Enter", `play the ${unit}`],
  ["Shift Enter", "play the utterance"],
  ["N", `next doubtful ${unit}`],
  ["Shift N", `previous doubtful ${unit}`],
  ["Esc", "stop"],
];

export function listenToKeys(list: CardList, stepThroughDoubts: (step: number) => void): void {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") stop();
    else if (event.key.toLowerCase() === "n") stepThroughDoubts(event.shiftKey ? -1 : 1);
    else if (event.target instanceof SVGElement && actOnUnit(list, event)) event.preventDefault();
  });
}

/** Returns whether the key has a meaning on a unit. */
function actOnUnit(list: CardList, { key, shiftKey, target }: KeyboardEvent): boolean {
  const card = list.cardAround(target);
  if (!card) return false;
  const last = card.utterance.units.length - 1;
  const previous = list.shown[list.shown.indexOf(card) - 1];
  const next = list.shown[list.shown.indexOf(card) + 1];
  const play = () => card.play(shiftKey ? card.utterance : card.unit);
  const actions: Partial<Record<string, () => void>> = {
    ArrowLeft: () =>
      card.current > 0 ? card.focus(card.current - 1) : previous?.focus(previous.utterance.units.length - 1),
    ArrowRight: () => (card.current < last ? card.focus(card.current + 1) : next?.focus(0)),
    ArrowUp: () => previous?.focus(0),
    ArrowDown: () => next?.focus(0),
    Home: () => card.focus(0),
    End: () => card.focus(last),
    Enter: play,
    " ": play,
  };
  actions[key]?.();
  return key in actions;
}
