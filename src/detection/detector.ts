/**
 * The one way to detect prominence, which Praat, ELAN, the command line and the library all take: read, measure and
 * align (recording.ts), score (score.ts), and write (outputs.ts).
 */
import { basename } from "node:path";
import { checkOptions } from "../common/option-table.js";
import type { Progress, Scorer } from "../speech/voice.js";
import { citationOf } from "./citation.js";
import { impliedDecoding, refuseIgnoredOptions } from "./contradictions.js";
import { type Model, modelFor, scorerOf } from "./methods.js";
import { DETECT_OPTIONS, type DetectOptions, type MethodName, pitchRangeOf } from "./options.js";
import { loadRecording } from "./recording.js";
import { scoreVoices } from "./score.js";
import type { Detection, Recording, Source } from "./types.js";

/** A method with its model and settings, checked once and then used on any number of recordings. */
export interface Detector {
  /** As given, with what they imply. */
  readonly options: DetectOptions;
  readonly method: MethodName;
  readonly model: Model;
  readonly citation: string;
  readonly scorer: Scorer;
  detect(source: Source, progress?: Progress): Promise<Detection>;
  /** For a recording that was loaded with this detector's `options`. */
  label(recording: Recording): Detection;
}

export async function createDetector(given: DetectOptions, givenModel?: Model): Promise<Detector> {
  checkOptions(DETECT_OPTIONS, given);
  pitchRangeOf(given);
  const model = givenModel ?? (await modelFor(given));
  const { method } = model;
  refuseIgnoredOptions(method, given);
  const isFocusModel =
    "focus" in model && model.focus === true && given.threshold === undefined && given.levels === undefined;
  const options = { ...given, decoding: impliedDecoding(given), focus: given.focus || isFocusModel };
  const scorer = await scorerOf(model, options);
  const boundaries = given.boundaries ? (await import("./boundaries.js")).boundaryProbabilities : undefined;
  const citation = citationOf(
    method,
    given.model ? basename(given.model) : givenModel ? "custom" : "built-in",
    options,
  );

  function label(recording: Recording): Detection {
    return { recording, citation, tiers: scoreVoices(recording, { prominence: scorer, boundaries }, options) };
  }
  const detect = async (source: Source, progress?: Progress) => label(await loadRecording(source, options, progress));
  return { options, method, model, citation, scorer, label, detect };
}
