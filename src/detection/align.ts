/** The third step: finds where, and on which channel, each speaker's words are heard. */
import { requireReadableText } from "../annotation/encoding.js";
import type { AnnotationDocument, Speaker } from "../annotation/model.js";
import { undecided } from "../annotation/speakers.js";
import { isSpoken } from "../annotation/tokens.js";
import { InputError } from "../common/errors.js";
import { channelOfSpeaker } from "./channels.js";
import { refuseCutOff } from "./cut-off.js";
import type { Channel } from "./measure.js";
import type { DetectOptions } from "./options.js";
import { wordTierName } from "./tier-names.js";
import type { HeardSpeaker, Source, Word } from "./types.js";

type Options = Pick<DetectOptions, "decoding" | "alignOnly" | "utteranceTier" | "trustAnnotation">;

interface Alignment {
  /** None when the audio has to be analysed alone. */
  readonly speakers: readonly HeardSpeaker[];
  readonly notes: readonly string[];
}

export async function alignSpeakers(
  source: Source,
  speakers: readonly Speaker[],
  channels: readonly Channel[],
  options: Options,
): Promise<Alignment> {
  const { document } = source;
  if (!document || speakers.length === 0) return { speakers: [], notes: [] };
  const { speakers: placed, notes } = options.trustAnnotation
    ? { speakers: trusted(speakers, document, channels), notes: [] }
    : (await import("./fit.js")).checkedSpeakers(speakers, document, (speaker) => place(speaker, channels));
  const needsAligner = options.decoding !== "window" && placed.some(hasText);
  const aligned = needsAligner ? await withWords(placed, document, channels, options) : { speakers: placed, notes: [] };
  const heard = aligned.speakers.filter(hasTimes);
  return {
    speakers: heard,
    notes: [
      ...notes,
      ...placed.flatMap(({ speaker }) => speaker.notes),
      ...heard.flatMap((speaker) => noteOnAudio(speaker, source)),
      ...aligned.notes,
      ...placed.flatMap(({ speaker: { words, tier } }) =>
        words && options.alignOnly ? `Tier "${tier.name}" has timed words already, so none are added.` : [],
      ),
    ],
  };
}

const hasTimes = ({ speaker, words }: HeardSpeaker) => words !== undefined || !speaker.tier.untimed;
const hasText = ({ speaker }: HeardSpeaker) => speaker.passages?.some(({ tokens }) => tokens.length > 0) ?? false;

const spansOf = ({ words, utterances }: Speaker) => words ?? utterances ?? [];

function trusted(speakers: readonly Speaker[], document: AnnotationDocument, channels: readonly Channel[]) {
  return speakers.map((speaker) => {
    const tied = speaker.rivals?.filter(({ isTied }) => isTied) ?? [];
    if (tied.length > 0) throw undecided([speaker, ...tied], document);
    const placed = place(speaker, channels);
    refuseCutOff(spansOf(speaker), placed.tracks);
    return placed;
  });
}

function place(speaker: Speaker, channels: readonly Channel[], aligned?: readonly Word[]): HeardSpeaker {
  const words =
    aligned ??
    speaker.words?.map((annotation) => {
      const { start, end, label } = annotation;
      return { start, end, label, annotation, isFiller: speaker.fillers?.has(annotation) };
    });
  const spans = aligned ?? (speaker.tier.untimed ? [channels[0].tracks] : spansOf(speaker));
  const { number, tracks, audio } = channelOfSpeaker(channels, spans);
  return { speaker, tracks, channel: number, audio, words };
}

async function withWords(
  placed: readonly HeardSpeaker[],
  document: AnnotationDocument,
  channels: readonly Channel[],
  options: Options,
): Promise<Alignment> {
  const { alignText, canRead, notesOnUnheard, tokensHeard } = await import("./passages.js");
  const { withConfidences } = await import("./fit.js");
  requireReadableText(document);
  const readable = canRead(placed.filter(hasText));
  const aligned = alignText(readable, document, channels, options.trustAnnotation);
  const all = placed.map(({ speaker }) => speaker);
  const notes: string[] = [];
  const speakers = placed.map((one) => {
    if (!readable.includes(one)) {
      if (hasText(one)) notes.push(noteOnScript(one.speaker, options));
      return one;
    }
    notes.push(...notesOnUnheard(one, aligned));
    const tokens = tokensHeard(one, aligned);
    // A filler in markup, such as &-uh, is no word on a word tier either.
    const words = tokens.filter(({ label, isFiller }) => !isFiller || isSpoken(label));
    const needsTier = options.alignOnly || !tokens.some(({ annotation }) => annotation);
    const heard = place(needsTier ? asReadAgain(one.speaker, document, options) : one.speaker, channels, words);
    const wordTier = needsTier ? wordTierOf(tokens, one.speaker, all, document) : undefined;
    return { ...heard, words: withConfidences(words, heard), wordTier };
  });
  return { speakers, notes };
}

function wordTierOf(
  tokens: readonly Word[],
  speaker: Speaker,
  all: readonly Speaker[],
  document: AnnotationDocument,
): HeardSpeaker["wordTier"] {
  const annotations = tokens.map(({ start, end, label }) => ({ start, end, label }));
  const { tier } = speaker;
  const sentences = tokens[0]?.annotation ? tier.parent : tier.untimed ? undefined : tier.name;
  return { ...tier, name: wordTierName(speaker, all, document, annotations), parent: sentences, annotations };
}

/** Only an EAF records which sentences the words belong to, and a second run on the result must divide them alike. */
function asReadAgain(speaker: Speaker, { format }: AnnotationDocument, { utteranceTier }: Options): Speaker {
  if (format === "eaf" || utteranceTier !== undefined) return speaker;
  return { ...speaker, utterances: undefined, sentences: speaker.utterances };
}

function noteOnScript({ tier }: Speaker, { alignOnly, decoding }: Options): string {
  const cause = `The letters on tier "${tier.name}" say too little about their sounds to be aligned`;
  if (!alignOnly && decoding !== "word") return `${cause}, so prominences are found without words.`;
  throw new InputError(`${cause}. Give the text in a phonetic spelling, or give timed words.`);
}

function noteOnAudio({ speaker, audio }: HeardSpeaker, { otherAudio }: Source): string[] {
  const name = otherAudio?.find((other) => other === audio)?.name;
  return name ? [`Tier "${speaker.tier.name}" is analysed on the linked ${name}, where it is heard best.`] : [];
}
