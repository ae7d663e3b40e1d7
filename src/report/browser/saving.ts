/** Saves corrections as a download, with no server. */

import { Buffer } from "node:buffer";
import { annotationFormatOf, readAnnotation } from "../../annotation/document.js";
import { messageOf } from "../../common/errors.js";
import { groupBy } from "../../common/group-by.js";
import { LEVEL_LABELS } from "../../detection/outputs.js";
import { CORRECTIONS_FORMAT, type Correction, type CorrectionsFile } from "../corrections/file.js";
import { describeMisfits, type Relabelled, relabel } from "../corrections/relabel.js";
import type { Content, Unit } from "./content.js";
import { button, html } from "./dom.js";

const WRONG_FILE = "That file has none of the corrected words. Choose the result of this recording.";

/** Saves the corrected file when the page holds it, and else the corrections alone. Returns what to tell the user. */
export async function save({ citation, settings }: Content, units: readonly Unit[]): Promise<HTMLElement[]> {
  const groups = [...groupBy(units, (unit) => unit.utterance.recording)];
  const recordings = groups.map(([{ file }, own]) => ({ file, corrections: own.map(correctionOf) }));
  const only = groups.length === 1 ? groups[0][0] : undefined;
  if (only?.result) {
    const { name, base64 } = only.result;
    // Whatever goes wrong with the file, the corrections alone can still be saved.
    const corrected = await correct(name, Buffer.from(base64, "base64"), recordings[0].corrections).catch(() => {});
    if (corrected?.misfits.length === 0) return [html("p", {}, saveResult(name, corrected))];
  }

  // The name goes into a command line, so it is kept plain.
  const name = `${only?.file.match(/([\w-]+)(?:\.\w+)*$/)?.[1].replace(/^-+/, "") || "report"}.corrections.json`;
  const file: CorrectionsFile = { format: CORRECTIONS_FORMAT, version: 1, citation, settings, recordings };
  download(name, `${JSON.stringify(file, null, 2)}\n`);
  return [
    html("p", {}, "Saved the corrections alone. To put them into the files in FOLDER, run:"),
    html("code", {}, `3pro apply ${name} FOLDER`),
    ...(only ? [offerToOpen(recordings[0].corrections)] : []),
  ];
}

function correctionOf(unit: Unit): Correction {
  const { start, end } = unit.annotated ?? unit;
  return { tier: unit.utterance.tier.name, start, end, word: unit.label, label: LEVEL_LABELS[unit.level] };
}

/** For someone who has the result, but no command line. */
function offerToOpen(corrections: readonly Correction[]): HTMLElement {
  const outcome = html("p");
  const chooser = html("input", { type: "file", accept: ".TextGrid,.eaf", hidden: "" });
  chooser.addEventListener("change", async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    outcome.textContent = await correct(file.name, Buffer.from(await file.arrayBuffer()), corrections).then(
      (corrected) => (corrected.misfits.length < corrections.length ? saveResult(file.name, corrected) : WRONG_FILE),
      (error) => `${file.name}: ${messageOf(error)}`,
    );
    chooser.value = "";
  });
  const open = button({ class: "link" }, () => chooser.click(), "Or open the result here, and save it corrected");
  return html("div", {}, open, chooser, outcome);
}

async function correct(name: string, bytes: Uint8Array, corrections: readonly Correction[]): Promise<Relabelled> {
  return relabel(await readAnnotation(bytes, annotationFormatOf(name) ?? "textgrid"), corrections);
}

function saveResult(name: string, { bytes, misfits }: Relabelled): string {
  download(name, new Uint8Array(bytes));
  return `Saved ${name}. Put it beside the recording. ${misfits.length > 0 ? describeMisfits(misfits) : ""}`;
}

function download(name: string, content: BlobPart): void {
  // With any other type, a browser may add an extension of its own.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
}
