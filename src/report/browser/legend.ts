/** The key to the figures, which is printed too, and the help for the screen. */
import type { UnitKind } from "../page-data.js";
import type { Content } from "./content.js";
import { definition, html } from "./dom.js";

export function legendOf(content: Content, unit: UnitKind, hasIndex: boolean): HTMLElement {
  const { references, glossary, levels, recordings } = content;
  const first = recordings.flatMap(({ utterances }) => utterances)[0]?.units[0];
  const sign = (text: string, meaning: string) => definition(html("strong", {}, text), meaning);
  const key = (name: string, action: string) => definition(html("kbd", {}, name), action);
  const meanings = Object.entries(glossary).map(([term, meaning]) => definition(term, meaning));
  return html(
    "div",
    { class: "legend" },
    html("details", {}, html("summary", {}, "What the cues mean"), html("dl", {}, ...meanings)),
    html(
      "dl",
      { class: "signs" },
      definition(html("span", { class: "ramp", role: "img", "aria-label": "Shading" }), "low to high score"),
      levels === 3 ? sign("P, p", "prominent, weakly so") : sign("P", "prominent"),
      sign("?", "doubtful: near the threshold"),
      sign("P*, 0*", "corrected, to P or to none"),
      references.length > 0 && sign("≠", "differs from the reference"),
      first?.accent !== undefined && sign("▼", "accent"),
      first?.boundary !== undefined && sign("]", "end of a phrase"),
    ),
    html(
      "dl",
      { class: "keys" },
      key("← →", `previous, next ${unit}`),
      key("↑ ↓", "previous, next utterance"),
      key("Enter", `play the ${unit}`),
      key("Shift Enter", "play the utterance"),
      key("Esc", "stop"),
      key("F", "flip the label"),
      key("Ctrl Z", "undo; with Shift, redo"),
      key("Ctrl S", "save"),
      key("N", `next doubtful ${unit}; with Shift, back`),
      references.length > 0 && key("D", "next disagreement"),
      hasIndex && key("I", "back to the index"),
    ),
  );
}
