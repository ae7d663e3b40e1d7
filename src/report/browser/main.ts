/** The report's script: builds the page from its data blocks, and keeps its parts in step. */
import { type Recording, readContent, type Unit } from "./content.js";
import { detailsOf } from "./details.js";
import { button, html } from "./dom.js";
import { Editing } from "./editing.js";
import { FileIndex } from "./file-index.js";
import { History } from "./history.js";
import { type Commands, listenToKeys } from "./keys.js";
import { legendOf } from "./legend.js";
import { CardList } from "./list.js";
import { Review } from "./review.js";
import { summaryOf } from "./summary.js";
import { nameOf } from "./wording.js";

const METHODS_OUTDATED = "It must count your corrections. Put them into the results, and run 3pro methods on those.";

const content = readContent();
const { recordings, references, failures } = content;
const kind = recordings.some(({ tiers }) => tiers.some((tier) => tier.unit === "word")) ? "word" : "syllable";
let chosen: Unit | undefined;

const history = new History(content, showLabels);
const commands: Commands = {
  flip: () => reveal(chosen && history.flip(chosen)),
  undo: () => reveal(history.undo()),
  redo: () => reveal(history.redo()),
  save: () => editing.save(),
  stepThroughDoubts: (step) => review.stepThroughDoubts(step),
  stepThroughDisagreements: (step) => review.stepThroughDisagreements(step, chosen),
  showIndex: () => index?.show(),
};
const editing = new Editing(content, history, commands);
const index = recordings.length + failures.length > 1 ? new FileIndex(content, goTo) : undefined;

const summary = html("p", { class: "summary" });
const methods = html("p");
const doubtfulFirst = html("input", { type: "checkbox" });
const onlyDiffering = html("input", { type: "checkbox" });
const controls = html("div", { class: "controls" });
const chosenName = html("h2", { dir: "auto" });
const facts = html("div", {}, `Click a ${kind} to hear it and to see its cues. Click below it to flip its label.`);
const flipButton = button({ hidden: "" }, commands.flip, "Flip");
const utterances = html("div", { class: "utterances" });

document
  .querySelector("#loading")
  ?.replaceWith(
    html(
      "header",
      {},
      html("h1", {}, "Prominence report"),
      summary,
      html("p", { class: "citation" }, content.citation),
      content.methods && html("details", { class: "methods" }, html("summary", {}, "For a methods section"), methods),
    ),
    html(
      "aside",
      {},
      controls,
      editing.element,
      html("section", { class: "details" }, html("header", {}, chosenName, flipButton), facts),
      legendOf(content, kind, index !== undefined),
    ),
    html("main", {}, index?.element, utterances),
  );

const list = new CardList(utterances, recordings, { references, choose, flip: (unit) => history.flip(unit) });
const review = new Review(list);
const controlRow = (...parts: Parameters<typeof button>[2][]) => controls.append(html("div", {}, ...parts));
controlRow(
  html("label", {}, doubtfulFirst, "Doubtful first"),
  references.length > 0 && html("label", {}, onlyDiffering, "Only disagreements"),
);
controlRow(
  button({}, () => commands.stepThroughDoubts(1), `Next doubtful ${kind}`),
  review.doubtCounter,
);
if (references.length > 0) {
  controlRow(
    button({}, () => commands.stepThroughDisagreements(1), "Next disagreement"),
    review.disagreementCounter,
  );
}
if (index) controlRow(button({}, commands.showIndex, "Back to the index"));

function choose(unit: Unit): void {
  chosen = unit;
  chosenName.textContent = nameOf(unit);
  flipButton.hidden = false;
  facts.replaceChildren(...detailsOf(unit, references));
}

function showLabels(changed: readonly Unit[]): void {
  for (const utterance of new Set(changed.map((unit) => unit.utterance))) list.cardOf(utterance).refresh();
  for (const recording of new Set(changed.map((unit) => unit.utterance.recording))) index?.refresh(recording);
  if (chosen) choose(chosen);
  summary.textContent = summaryOf(content);
  methods.textContent = history.corrected.length > 0 ? METHODS_OUTDATED : (content.methods ?? "");
  review.countDisagreements(chosen);
  editing.refresh();
}

function arrange(): void {
  list.show({ doubtfulFirst: doubtfulFirst.checked, onlyDiffering: onlyDiffering.checked });
  review.reset();
}

function ensureShown(element: Element): void {
  if (element.isConnected) return;
  doubtfulFirst.checked = onlyDiffering.checked = false;
  arrange();
}

function reveal(unit: Unit | undefined): void {
  if (!unit) return;
  ensureShown(list.cardOf(unit.utterance).element);
  list.focus(unit);
}

function goTo(recording: Recording): void {
  const heading = list.headingOf(recording);
  ensureShown(heading);
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
}

controls.addEventListener("change", () => {
  arrange();
  if (utterances.getBoundingClientRect().top < 0 || doubtfulFirst.checked) utterances.scrollIntoView();
});
listenToKeys(list, commands);
history.restore();
arrange();
