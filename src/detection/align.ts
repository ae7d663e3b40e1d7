/** The third step: finds where, and on which channel, each speaker's words are heard. */
import { requireReadableText } from "../annotation/encoding.js";
import type { AnnotationDocument, Speaker } from "../annotation/model.js";
import { isSpoken } from "../annotation/tokens.js";
import { InputError } from "../common/errors.js";
import { channelOfSpeaker } from "./channels.js";
import type { Channel } from "./measure.js";
import { checkMatch, spansOfSpeaker } from "./mismatch.js";
import type { DetectOptions } from "./options.js";
import { wordTierName } from "./tier-names.js";
import type { HeardSpeaker, Source, Word } from "./types.js";

type Options = Pick<DetectOptions, "decoding" | "alignOnly" | "utteranceTier">;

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
  const placed = speakers.map((speaker) => place(speaker, channels));
  if (placed.every(hasTimes)) checkMatch(document, placed);
  const needsAligner = options.decoding !== "window" && placed.some(hasText);
  const aligned = needsAligner ? await withWords(placed, document, channels, options) : { speakers: placed, notes: [] };
  const heard = aligned.speakers.filter(hasTimes);
  return {
    speakers: heard,
    notes: [
      ...speakers.flatMap((speaker) => speaker.notes),
      ...heard.flatMap((speaker) => noteOnAudio(speaker, source)),
      ...aligned.notes,
      ...speakers.flatMap(({ words, tier }) =>
        words && options.alignOnly ? `Tier "${tier.name}" has timed words already, so none are added.` : [],
      ),
    ],
  };
}

const hasTimes = ({ speaker, words }: HeardSpeaker) => words !== undefined || !speaker.tier.untimed;
const hasText = ({ speaker }: HeardSpeaker) => speaker.passages?.some(({ tokens }) => tokens.length > 0) ?? false;

function place(speaker: Speaker, channels: readonly Channel[], aligned?: readonly Word[]): HeardSpeaker {
  const words =
    aligned ??
    speaker.words?.map((annotation) => {
      const { start, end, label } = annotation;
      return { start, end, label, annotation, isFiller: speaker.fillers?.has(annotation) };
    });
  const spans = aligned ?? (speaker.tier.untimed ? [channels[0].tracks] : spansOfSpeaker(speaker));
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
  requireReadableText(document);
  const readable = canRead(placed.filter(hasText));
  const aligned = alignText(readable, document, channels);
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
    if (tokens.some(({ annotation }) => annotation) && !options.alignOnly) return place(one.speaker, channels, words);
    const wordTier = wordTierOf(tokens, one.speaker, all, document);
    return { ...place(asReadAgain(one.speaker, document, options), channels, words), wordTier };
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
