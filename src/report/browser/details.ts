/** The panel that says why the chosen unit got its label. */
import { maximum } from "../../common/statistics.js";
import type { UnitData } from "../page-data.js";
import type { Utterance } from "./content.js";
import { html } from "./dom.js";
import { isDoubtful, nameOf, timesOf, VERDICTS } from "./wording.js";

export function detailsOf(utterance: Utterance, unit: UnitData): HTMLElement[] {
  const fact = (name: string, value: string) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  const facts = html(
    "dl",
    {},
    fact("Label", VERDICTS[unit.level] + (isDoubtful(unit) ? ", doubtful" : "")),
    unit.reference !== undefined && fact("Reference", VERDICTS[unit.reference] + (unit.differs ? " ≠" : "")),
    fact("Score", unit.score.toFixed(2)),
    fact("Time", timesOf(unit)),
  );
  const heading = html("h2", { dir: "auto" }, nameOf(unit));
  return unit.shares.length === 0 ? [heading, facts] : [heading, facts, sharesOf(utterance, unit)];
}

/** Bars on one scale for the utterance and in one order, so that its units can be compared. */
function sharesOf({ tier, units }: Utterance, unit: UnitData): HTMLElement {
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
