/** The one way to detect prominence, which Praat, ELAN, the command line and the library all take. */
import { basename } from "node:path";
import { newTierName } from "../annotation/speakers.js";
import { InputError } from "../common/errors.js";
import { checkOptions } from "../common/option-table.js";
import { decodingOf, type Progress, type ScoredUnit, type Scorer } from "../speech/voice.js";
import { citationOf } from "./citation.js";
import { impliedDecoding, refuseIgnoredOptions } from "./contradictions.js";
import { type Model, modelFor, scorerOf } from "./methods.js";
import { DETECT_OPTIONS, type DetectOptions, type MethodName, pitchRangeOf } from "./options.js";
import { loadRecording } from "./recording.js";
import type { DetectedTier, DetectedUnit, Detection, RecordedVoice, Recording, Source } from "./types.js";

export const DEFAULT_TIER_NAME = "prominence";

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
  const citation = citationOf(
    method,
    given.model ? basename(given.model) : givenModel ? "custom" : "built-in",
    options,
  );

  function label(recording: Recording): Detection {
    return { recording, citation, tiers: recording.voices.map((voice) => tierOf(voice, recording, scorer, options)) };
  }
  const detect = async (source: Source, progress?: Progress) => label(await loadRecording(source, options, progress));
  return { options, method, model, citation, scorer, label, detect };
}

function tierOf(voice: RecordedVoice, { voices }: Recording, scorer: Scorer, options: DetectOptions): DetectedTier {
  if (options.decoding === "word" && !voice.hasWords) {
    const cause = voice.speaker ? `tier "${voice.speaker.tier.name}" has none` : "there is no annotation with any";
    const instead = options.lambda === undefined ? "" : ", with --delta in place of --lambda";
    throw new InputError(
      `Word decoding needs timed words, and ${cause}. Align the words first, or use --decoding window${instead}.`,
    );
  }
  const base = options.outputTier ?? DEFAULT_TIER_NAME;
  const isOneOfChannels = !voice.speaker && voices.length > 1;
  const speakers = voices.flatMap(({ speaker }) => speaker ?? []);
  return {
    name: isOneOfChannels ? `channel ${voice.channel} - ${base}` : newTierName(voice.speaker, base, speakers),
    voice,
    decoding: decodingOf(voice, options),
    cues: scorer.cues(voice),
    units: scorer.score(voice).flatMap((units, i) => units.map((unit) => numbered(unit, i + 1))),
  };
}

/** Spreading the unit would give every copy a hidden class of its own, and five times the memory. */
function numbered(
  { start, end, label, peak, score, level, doubt, shares }: ScoredUnit,
  utterance: number,
): DetectedUnit {
  return { start, end, label, peak, score, level, doubt, shares, utterance };
}
