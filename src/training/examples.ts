/** From files and folders to voices, with people's labels or without. */
import { resolve } from "node:path";
import { InputError, UsageError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import type { RecordedVoice, Recording } from "../detection/types.js";
import type { Failure } from "../files/failures.js";
import type { Input } from "../files/inputs.js";
import { recordingNameOf } from "../files/names.js";
import { forEachRecording } from "../files/recordings.js";
import type { Example, Progress, Voice } from "../speech/voice.js";
import { type AnnotatedVoice, checkCombination, combinedReferences } from "./annotators.js";
import type { ExampleOptions } from "./options.js";
import { ReferenceTiers } from "./reference-tiers.js";

/** Its `reference` is the one that its annotators make together. */
export interface LabelledExample extends Example, AnnotatedVoice {}

export interface Loaded<T> {
  readonly examples: readonly T[];
  /** What the user should be told, each thing once. */
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
}

export interface Labelled extends Loaded<LabelledExample> {
  /** Left out, since they hold no reference label. */
  readonly unlabelledUtterances: number;
  /** Left out, since they have no reference tier. */
  readonly unlabelledRecordings: number;
}

/** Every voice of the recordings. Fails only when none can be read. */
export function loadVoices(
  paths: readonly string[],
  options: ExampleOptions,
  progress?: Progress,
): Promise<Loaded<{ readonly voice: Voice }>> {
  return load(paths, options, ({ voices }) => voices.map((voice) => ({ voice })), progress);
}

/** The voices that have labels on a `reference` tier. A corpus may be labelled in part, but not nowhere. */
export async function loadExamples(
  paths: readonly string[],
  options: ExampleOptions,
  progress?: Progress,
): Promise<Labelled> {
  const { reference: names } = options;
  if (!names) throw new UsageError("Name the tier that holds people's labels, as in --reference gold.");
  checkCombination(options);
  const tiers = new ReferenceTiers(names, options);
  // A tier of labels, whatever it is called, is not one of words.
  const reading = { ...options, outputTier: names[0] };
  const loaded = await load(
    paths,
    { ...reading, wanted: ({ document }, { path }) => tiers.areIn(document, path, reading) },
    ({ source, voices }, input) =>
      voices.map((voice) => ({
        voice,
        annotators: tiers.read(source.document, voice.speaker, input.path),
        speaker: speakerOf(voice, input),
        recording: resolve(input.path),
      })),
    progress,
  );
  tiers.requireEach();

  const references = combinedReferences(loaded.examples, options);
  const all = loaded.examples.map((example, i) => ({ ...example, reference: references[i] }));
  const examples = all.filter(({ voice, reference }) => voice.utterances.some((span) => reference.covers(span)));
  if (examples.length === 0) {
    throw new InputError(
      `No speech has a label on tier "${names.join('" or "')}". Mark the prominent words there, or name another tier.`,
    );
  }
  const unlabelled = all.flatMap(({ voice, reference }) => voice.utterances.filter((span) => !reference.covers(span)));
  return { ...loaded, examples, unlabelledUtterances: unlabelled.length, unlabelledRecordings: tiers.filesWithout };
}

async function load<T>(
  paths: readonly string[],
  options: Parameters<typeof forEachRecording>[1],
  examplesIn: (recording: Recording, input: Input) => T[],
  progress?: Progress,
): Promise<Loaded<T>> {
  const examples: T[] = [];
  const notes: Failure[] = [];
  const visit = (recording: Recording, input: Input) => {
    examples.push(...examplesIn(recording, input));
    notes.push(...recording.notes.map((message) => ({ path: input.path, message })));
  };
  const failures = await forEachRecording(paths, options, visit, progress);
  if (examples.length === 0 && failures.length > 0) throw new InputError(gathered(failures).join("\n"));
  return { examples, notes: gathered(notes), failures };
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

/** The participant or the tier's affix, else the file name before `_`. */
function speakerOf(voice: RecordedVoice, input: Input): string {
  return voice.speaker?.name || recordingNameOf(input.path).split("_")[0];
}
