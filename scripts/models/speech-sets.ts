/** The labelled speech that the built-in models are fitted to and measured on. docs/accuracy.md credits each set. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readAnnotation } from "../../src/annotation/document.js";
import type { Span } from "../../src/common/span.js";
import type { Example, Voice } from "../../src/speech/voice.js";
import { type LabelledExample, loadExamples } from "../../src/training/examples.js";

interface SpeechSet {
  readonly name: string;
  readonly language: string;
  /** How many words the whole set counts as, so that no large set drowns a small one. */
  readonly words: number;
  /** Present when the set marks one focused word an utterance: how much each utterance counts for the focus weights. */
  readonly focus?: number;
}

const SETS: readonly SpeechSet[] = [
  { name: "de-emodb", language: "de", words: 2000 },
  { name: "nl-todi", language: "nl", words: 1100 },
  { name: "fr-rhapsodie", language: "fr", words: 500 },
  { name: "en-tobi", language: "en", words: 150 },
  { name: "en-perhaps", language: "en", words: 300 },
  { name: "focus-expresso", language: "en", words: 250, focus: 1 },
  // The word times of this set are often wrong, and the next has one voice and one tune.
  { name: "focus-bestiary", language: "en", words: 150, focus: 0.6 },
  { name: "focus-questions", language: "en", words: 100, focus: 0.25 },
];

export interface LoadedSet extends SpeechSet {
  readonly folder: string;
  readonly examples: readonly LabelledExample[];
  /** The same words as users bring them: with the aligner's times, and in a room. For fitting only. */
  readonly copies: readonly Example[];
}

/** It holds the folders `speech` and `transcribed`. */
export const DATA_FOLDER = process.env.SPEECH_DATA ?? "../shared";

/** With the word times as they are given. */
export async function loadSets(data = DATA_FOLDER): Promise<LoadedSet[]> {
  const sets: LoadedSet[] = [];
  for (const set of SETS) {
    const folder = join(data, "speech", set.name);
    const options = { reference: ["gold"], allLabelled: true, trustAnnotation: true, focus: set.focus !== undefined };
    const { examples, failures } = await loadExamples([folder], options);
    if (failures.length > 0) throw new Error(`${failures[0].path}: ${failures[0].message}`);
    sets.push({ ...set, folder, examples, copies: [] });
  }
  return sets;
}

export function voicesOf(sets: readonly LoadedSet[]): Voice[] {
  return sets.flatMap(({ examples }) => examples.map(({ voice }) => voice));
}

/** Listeners' ratings from 0 to 3, or else their levels from 0 to 2. Empty where the set has neither. */
export async function ratedSyllables(recording: string): Promise<(Span & { readonly rating: number })[]> {
  const { tiers } = await readAnnotation(readFileSync(recording.replace(/\w+$/, "TextGrid")), "textgrid");
  const [tier] = ["gold-syllables-rating", "gold-syllables"].flatMap((name) =>
    tiers.filter((one) => one.name === name),
  );
  return (tier?.annotations ?? []).flatMap(({ start, end, label }) =>
    label ? { start, end, rating: Number(label) } : [],
  );
}
