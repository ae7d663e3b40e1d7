/** The panel that says why the chosen unit got its label. */
import { maximum } from "../../common/statistics.js";
import { differencesOf, type Unit } from "./content.js";
import { definition, html } from "./dom.js";
import { explain } from "./explanation.js";
import { isCorrected, isDoubtful, timesOf, VERDICTS } from "./wording.js";

export function detailsOf(unit: Unit, references: readonly string[]): HTMLElement[] {
  const differences = differencesOf(unit.utterance)(unit);
  const facts = html(
    "dl",
    {},
    definition(
      "Label",
      VERDICTS[unit.level] + (isCorrected(unit) ? ", corrected" : isDoubtful(unit) ? ", doubtful" : ""),
    ),
    isCorrected(unit) && definition("Detected", VERDICTS[unit.detected]),
    ...unit.references.map(
      (level, i) => level !== null && definition(references[i], VERDICTS[level] + (differences[i] ? " ≠" : "")),
    ),
    definition("Score", unit.score.toFixed(2)),
    unit.boundary !== undefined && definition("Phrase end", unit.boundary.toFixed(2)),
    definition("Time", timesOf(unit)),
  );
  const reasons = explain(unit).map((sentence) => html("li", {}, sentence));
  return [facts, html("ul", { class: "explanation" }, ...reasons), ...(unit.shares.length > 0 ? [sharesOf(unit)] : [])];
}

/** Bars on one scale for the utterance and in one order, so that its units can be compared. */
function sharesOf(unit: Unit): HTMLElement {
  const { tier, units } = unit.utterance;
  const largest = maximum(units.flatMap(({ shares }) => shares.map(Math.abs))) || 1;
  const rows = unit.shares.map((share, index) => {
    const bar = html("span", { class: share < 0 ? "lowers" : "raises" });
    bar.style.width = `${(50 * Math.abs(share)) / largest}%`;
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, tier.cues[index].replaceAll("_", " ")),
      html("td", { class: "bar" }, bar),
      html("td", { class: "number" }, (share < 0 ? "−" : "+") + Math.abs(share).toFixed(2)),
    );
  });
  return html("table", { class: "shares" }, html("caption", {}, "Each cue’s share"), html("tbody", {}, ...rows));
}
