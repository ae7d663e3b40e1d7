/** From files and folders to voices, with people's labels or without. */

import type { Speaker } from "../annotation/model.js";
import { InputError, UsageError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import type { Reference } from "../common/reference.js";
import type { RecordedVoice, Recording } from "../detection/types.js";
import type { Failure } from "../files/failures.js";
import { folded } from "../files/names.js";
import { forEachRecording } from "../files/recordings.js";
import { speakerNameOf } from "../files/speaker-name.js";
import type { Input } from "../files/types.js";
import type { Example, Progress, Voice } from "../speech/voice.js";
import { type AnnotatedVoice, checkCombination, combinedReferences } from "./annotators.js";
import type { ExampleOptions, ReferenceOptions } from "./options.js";
import { ReferenceTiers } from "./reference-tiers.js";
import { uncheckedRecordings } from "./unchecked.js";

/** Whose voice it is, and where. The speaker is empty when nothing names one. */
type Origin = Pick<Example, "speaker" | "recording">;

export interface Speech extends Origin {
  readonly voice: Voice;
}

export interface LabelledVoice extends AnnotatedVoice, Origin {
  /** The one that its annotators make together. */
  readonly reference: Reference;
}

export type LabelledExample = LabelledVoice & Speech;

export interface Loaded<T> {
  readonly examples: readonly T[];
  /** What the user should be told, each thing once. */
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
}

export interface LeftOut {
  /** They lie outside every annotator's stretch. */
  readonly unlabelledUtterances: number;
  /** They have no reference tier. */
  readonly unlabelledRecordings: number;
  /** They hold exactly the labels that 3PRO gave them. */
  readonly uncheckedRecordings: number;
}

export interface Labelled<T = LabelledExample> extends Loaded<T> {
  readonly leftOut: LeftOut;
}

export interface Corpus extends Labelled {
  /** Every voice that was read, labelled or not. */
  readonly speech: readonly Speech[];
  /** All the labels are 3PRO's own. They are kept, for the caller to judge. */
  readonly isUnchecked: boolean;
}

const MANY_WORDS = 20;

type Inputs = readonly string[] | readonly Input[];

/** Every voice of the recordings. Fails only when none can be read. */
export async function loadVoices(
  inputs: Inputs,
  options: ExampleOptions,
  progress?: Progress,
): Promise<Loaded<Speech>> {
  return load(inputs, options, () => ({}), progress);
}

/**
 * The voices that have labels on a `reference` tier. A corpus may be labelled in part, but not nowhere. Recordings
 * without the tier are analysed only for `allSpeech`.
 */
export async function loadExamples(
  inputs: Inputs,
  options: ExampleOptions & { readonly allSpeech?: boolean },
  progress?: Progress,
): Promise<Corpus> {
  const tiers = referenceTiersOf(options);
  // A tier of labels, whatever it is called, is not one of words.
  const reading = { ...options, outputTier: options.reference?.[0] };
  const loaded = await load(
    inputs,
    { ...reading, wanted: ({ document }, { path }) => tiers.areIn(document, path, reading) || !!options.allSpeech },
    ({ source }, { speaker, utterances }, path) => ({
      annotators: tiers.read(
        source.document,
        speaker,
        path,
        utterances.flatMap(({ words }) => words),
      ),
    }),
    progress,
  );
  const labelled = labelledAmong(loaded, tiers, options);
  const unchecked = options.allChecked ? new Set() : await uncheckedRecordings(labelled.examples, options.model);
  const checked = labelled.examples.filter(({ recording }) => !unchecked.has(recording));
  const corpus = { ...labelled, speech: loaded.examples, isUnchecked: checked.length === 0 };
  if (corpus.isUnchecked) return corpus;
  return { ...corpus, examples: checked, leftOut: { ...labelled.leftOut, uncheckedRecordings: unchecked.size } };
}

export function referenceTiersOf(options: ReferenceOptions): ReferenceTiers {
  if (!options.reference) throw new UsageError("Name the tier that holds people's labels, as in --reference gold.");
  checkCombination(options);
  return new ReferenceTiers(options.reference, { ...options, pooled: true });
}

/** Those of the voices that someone has labelled, each with its one reference. */
export function labelledAmong<T extends AnnotatedVoice & Origin>(
  loaded: Loaded<T>,
  tiers: ReferenceTiers,
  options: ReferenceOptions,
): Labelled<T & { readonly reference: Reference }> {
  if (loaded.examples.length === 0 && loaded.failures.length > 0) throw allFailed(loaded.failures);
  tiers.requireEach();
  const withTiers = loaded.examples.filter(({ annotators }) => annotators.some(Boolean));
  const references = combinedReferences(withTiers, options);
  const all = withTiers.map((example, i) => ({ ...example, reference: references[i] }));
  const examples = all.filter(({ voice, reference }) => voice.utterances.some((span) => reference.covers(span)));
  if (examples.length === 0) {
    throw new InputError(
      `No speech has a label on tier "${options.reference?.join('" or "')}". Mark the prominent words there, or name another tier.`,
    );
  }
  const unlabelled = all.flatMap(({ voice, reference }) => voice.utterances.filter((span) => !reference.covers(span)));
  const leftOut = {
    unlabelledUtterances: unlabelled.length,
    unlabelledRecordings: tiers.filesWithout,
    uncheckedRecordings: 0,
  };
  return { ...loaded, examples, leftOut, notes: [...loaded.notes, ...blankNote(examples, options)] };
}

/** A tier with the words' boundaries covers them all, but so much speech without a mark may be still to be labelled. */
function blankNote(examples: readonly LabelledVoice[], { allLabelled }: ReferenceOptions): string[] {
  const blank = examples.filter(({ voice, reference }) => {
    const words = voice.utterances.flatMap((utterance) => utterance.words);
    return !allLabelled && words.length >= MANY_WORDS && words.every((word) => reference.levelOf(word) === 0);
  });
  if (blank.length === 0) return [];
  const files = firstAndMore(blank.map(({ recording }) => recording));
  return [`${files}: No word is marked. If it is yet to be labelled, remove the tier or its boundaries.`];
}

export function originOf(speaker: Speaker | undefined, path: string): Origin {
  return { speaker: folded(speakerNameOf(speaker, path)), recording: path };
}

async function load<T>(
  inputs: Inputs,
  options: Parameters<typeof forEachRecording>[1],
  describe: (recording: Recording, voice: RecordedVoice, path: string) => T,
  progress?: Progress,
): Promise<Loaded<T & Speech>> {
  const examples: (T & Speech)[] = [];
  const notes: Failure[] = [];
  const visit = (recording: Recording, { path }: Input) => {
    examples.push(
      ...recording.voices.map((voice) => ({
        ...describe(recording, voice, path),
        ...originOf(voice.speaker, path),
        voice,
      })),
    );
    notes.push(...recording.notes.map((message) => ({ path, message })));
  };
  const failures = await forEachRecording(inputs, options, visit, progress);
  if (examples.length === 0 && failures.length > 0) throw allFailed(failures);
  return { examples, notes: gathered(notes), failures };
}

function allFailed(failures: readonly Failure[]): InputError {
  return new InputError(gathered(failures).join("\n"));
}

/** Each different message once, under the first file that it concerns. */
function gathered(messages: readonly Failure[]): string[] {
  return [...groupBy(messages, ({ message }) => message)].map(
    ([message, alike]) => `${firstAndMore(alike.map(({ path }) => path))}: ${message}`,
  );
}

export function firstAndMore(paths: readonly string[]): string {
  return paths.length > 1 ? `${paths[0]} and ${paths.length - 1} more` : paths[0];
}
