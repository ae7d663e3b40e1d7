/** The page's data blocks, read into recordings, utterances and units. */
import type { Level } from "../../common/span.js";
import type { Blocks, ClosingData, RecordingData, TierData, UnitData, UtteranceData } from "../page-data.js";
import { disagreementsOf } from "../tally.js";
import { decodeSignals, type Signals } from "./signals.js";

export interface Recording extends RecordingData {
  readonly utterances: Utterance[];
}

export interface Utterance extends Omit<UtteranceData, "tier"> {
  readonly recording: Recording;
  readonly tier: TierData;
  readonly units: Unit[];
  /** Decodes anew on each call: an hour of samples is too much to keep. */
  signals(): Signals;
}

export interface Unit extends UnitData {
  readonly utterance: Utterance;
  /** The label when the page was written. */
  readonly original: Level;
  level: Level;
}

export interface Content extends ClosingData {
  readonly recordings: readonly Recording[];
}

export function readContent(): Content {
  const recordings: Recording[] = [];
  for (const block of document.querySelectorAll("script.recording, script.utterance")) {
    if (block.className === "recording") recordings.push({ ...parse<"recording">(block), utterances: [] });
    else addUtterance(recordings[recordings.length - 1], block);
  }
  // Speakers are written one after the other, and read best in turns.
  for (const { utterances } of recordings) utterances.sort((a, b) => a.start - b.start);
  const closing = parse<"closing">(document.querySelector("script.closing"));
  // A recording can still fail after its first blocks are written.
  const failed = new Set(closing.failures.map(({ file }) => file));
  return { ...closing, recordings: recordings.filter(({ file }) => !failed.has(file)) };
}

export function hasWords({ tier }: Utterance): boolean {
  return tier.unit === "word";
}

/** For each reference, whether the unit's label differs from it. */
export function differencesOf(utterance: Utterance): (unit: Unit) => boolean[] {
  const differing = disagreementsOf(utterance.units, hasWords(utterance)).map((runs) => new Set(runs.flat()));
  return (unit) => differing.map((units) => units.has(unit));
}

function addUtterance(recording: Recording, block: Element): void {
  const data = parse<"utterance">(block);
  const signals = () => decodeSignals(block.nextElementSibling?.textContent ?? "");
  const utterance: Utterance = { ...data, recording, tier: recording.tiers[data.tier], units: [], signals };
  for (const unit of data.units) utterance.units.push({ ...unit, utterance, original: unit.level });
  recording.utterances.push(utterance);
}

function parse<Kind extends keyof Blocks>(block: Element | null): Blocks[Kind] {
  return JSON.parse(block?.textContent ?? "");
}
