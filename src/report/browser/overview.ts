/** The top of the page: the totals and, for several files, their index. */
import { sum } from "../../common/statistics.js";
import type { TierData } from "../page-data.js";
import type { Content, Recording } from "./content.js";
import { button, html } from "./dom.js";
import { count, digits, percent } from "./wording.js";

function totalsOf(tiers: readonly TierData[]) {
  return {
    noun: [...new Set(tiers.map((tier) => tier.unit))].join("s or ") || "word",
    units: sum(tiers.map((tier) => tier.counts.units)),
    prominent: sum(tiers.map((tier) => tier.counts.prominent)),
    labelled: sum(tiers.map((tier) => tier.counts.labelled)),
    differing: sum(tiers.map((tier) => tier.counts.differing)),
  };
}

export function summaryOf({ recordings, failures, reference }: Content): string {
  const { noun, units, prominent, labelled, differing } = totalsOf(recordings.flatMap(({ tiers }) => tiers));
  const parts = [
    recordings.length + failures.length > 1 && count(recordings.length, "recording"),
    failures.length > 0 && `${failures.length} failed`,
    count(units, noun),
    units > 0 && `${percent(prominent, units)} prominent`,
    reference && `${digits(differing)} of ${digits(labelled)} differ from “${reference}”`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function indexOf(content: Content, goTo: (recording: Recording) => void): HTMLElement {
  const { recordings, failures, reference } = content;
  const numbers = ["Units", "Prominent", ...(reference ? ["Differ"] : [])];
  const head = html(
    "tr",
    {},
    html("th", { scope: "col" }, "File"),
    ...numbers.map((name) => html("th", { scope: "col", class: "number" }, name)),
    html("th", { scope: "col" }, "Warnings"),
  );
  const body = html("tbody");
  for (const { file, message } of failures) {
    const cause = html("td", { colspan: numbers.length + 1 }, html("strong", {}, "Failed: "), message);
    body.append(html("tr", { class: "failure" }, html("th", { scope: "row" }, file), cause));
  }
  for (const recording of recordings) {
    const { noun, units, prominent, labelled, differing } = totalsOf(recording.tiers);
    const meter = html("span", { class: "meter" });
    meter.style.setProperty("--share", `${(100 * prominent) / (units || 1)}%`);
    const link = button({ class: "link" }, () => goTo(recording), recording.file);
    body.append(
      html(
        "tr",
        {},
        html("th", { scope: "row" }, link),
        html("td", { class: "number" }, count(units, noun)),
        html("td", { class: "number" }, percent(prominent, units), meter),
        reference && html("td", { class: "number" }, `${digits(differing)} of ${digits(labelled)}`),
        html("td", {}, recording.notes.join(" ")),
      ),
    );
  }
  const skip = recordings[0] && button({ class: "skip" }, () => goTo(recordings[0]), "Skip the index");
  return html("nav", { "aria-label": "Files" }, skip, html("table", {}, html("thead", {}, head), body));
}
