/** The report's script: builds the page from its data blocks. */
import { clamp } from "../../common/statistics.js";
import type { Card } from "./card.js";
import { type Recording, readContent } from "./content.js";
import { detailsOf } from "./details.js";
import { button, html } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { legendOf } from "./legend.js";
import { CardList } from "./list.js";
import { indexOf, summaryOf } from "./overview.js";

/** Seconds heard on each side of a doubtful word: prominence is judged against its neighbours. */
const CONTEXT = 0.6;

const content = readContent();
const hasWords = content.recordings.some(({ tiers }) => tiers.some((tier) => tier.unit === "word"));
const unit = hasWords ? "word" : "syllable";
const doubtfulFirst = html("input", { type: "checkbox" });
const onlyDiffering = html("input", { type: "checkbox" });
const details = html("section", { class: "details" }, html("p", {}, `Click a ${unit} to hear it and to see its cues.`));
const utterances = html("div", { class: "utterances" });
const controls = html(
  "div",
  { class: "controls" },
  html("label", {}, doubtfulFirst, "Doubtful first"),
  content.reference !== undefined && html("label", {}, onlyDiffering, "Only disagreements"),
  button({}, () => stepThroughDoubts(1), `Next doubtful ${unit}`),
);

document
  .querySelector("#loading")
  ?.replaceWith(
    html(
      "header",
      {},
      html("h1", {}, "Prominence report"),
      html("p", { class: "summary" }, summaryOf(content)),
      html("p", { class: "citation" }, content.citation),
    ),
    html("aside", {}, controls, details, legendOf(content, unit)),
    html("main", {}, content.recordings.length + content.failures.length > 1 && indexOf(content, goTo), utterances),
  );

const list = new CardList(utterances, content.recordings, (card) => {
  details.replaceChildren(...detailsOf(card.utterance, card.unit));
});
/** Every unit on the page, the most doubtful first, and how far the user has come. */
let doubts: { readonly card: Card; readonly index: number; readonly doubt: number }[] | undefined;
let position = -1;

function arrange(): void {
  list.show({ doubtfulFirst: doubtfulFirst.checked, onlyDiffering: onlyDiffering.checked });
  doubts = undefined;
  position = -1;
}

function stepThroughDoubts(step: number): void {
  doubts ??= list.shown
    .flatMap((card) => card.utterance.units.map(({ doubt }, index) => ({ card, index, doubt })))
    .sort((a, b) => b.doubt - a.doubt);
  if (doubts.length === 0) return;
  position = clamp(position + step, 0, doubts.length - 1);
  const { card, index } = doubts[position];
  card.focus(index);
  const { start, end } = card.utterance.units[index];
  card.play({
    start: Math.max(card.utterance.start, start - CONTEXT),
    end: Math.min(card.utterance.end, end + CONTEXT),
  });
}

function goTo(recording: Recording): void {
  const heading = list.headingOf(recording);
  if (!heading?.isConnected) {
    doubtfulFirst.checked = onlyDiffering.checked = false;
    arrange();
  }
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView();
}

controls.addEventListener("change", () => {
  arrange();
  if (utterances.getBoundingClientRect().top < 0 || doubtfulFirst.checked) utterances.scrollIntoView();
});
listenToKeys(list, stepThroughDoubts);
arrange();
