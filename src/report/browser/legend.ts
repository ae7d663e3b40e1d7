import type { ClosingData } from "../page-data.js";
import { html } from "./dom.js";
import { keyHelp } from "./keys.js";
import { colourOf } from "./units.js";

export function legendOf({ reference, cueDescriptions }: ClosingData, unit: string): HTMLElement {
  const entry = (sign: Node | string, meaning: string) =>
    html("div", {}, html("dt", {}, sign), html("dd", {}, meaning));
  const ramp = html("span", { class: "ramp", role: "img", "aria-label": "Shading" });
  ramp.style.background = `linear-gradient(to right, ${[0, 0.5, 1].map(colourOf)})`;
  return html(
    "div",
    { class: "legend" },
    cueDescriptions &&
      html(
        "details",
        {},
        html("summary", {}, "What the cues mean"),
        html("dl", {}, ...Object.entries(cueDescriptions).map(([cue, meaning]) => entry(cue, meaning))),
      ),
    html(
      "dl",
      {},
      entry(ramp, "low to high score"),
      entry(html("strong", {}, "P, p"), "prominent, weakly so"),
      entry(html("strong", {}, "?"), "doubtful: near the threshold"),
      reference !== undefined && entry(html("strong", {}, "≠"), "differs from the reference"),
    ),
    html("dl", { class: "keys" }, ...keyHelp(unit).map(([key, action]) => entry(html("kbd", {}, key), action))),
  );
}
