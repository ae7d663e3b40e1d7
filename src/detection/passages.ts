/** Turns text without word times into timed words, and says which of it is not heard. */
import type { AnnotationDocument, Passage, Token } from "../annotation/model.js";
import { InputError } from "../common/errors.js";
import type { Span } from "../common/span.js";
import { splitWhere } from "../common/split-where.js";
import { maximum, sum } from "../common/statistics.js";
import type { FrameTracks } from "../signal/tracks.js";
import { type AlignedPassage, alignPassages } from "../speech/aligner/index.js";
import { canAlign } from "../speech/aligner/spelling.js";
import { channelsWithVoices } from "./channels.js";
import type { Channel } from "./measure.js";
import type { HeardSpeaker, Word } from "./types.js";

/** With less than this share of the text in passages that fit, it is another recording's. */
const MIN_FITTING = 0.5;
/** Seconds by which the times of subtitles and of a recogniser's segments may be off. */
const SUBTITLE_MARGIN = 0.7;
/** How many passages or words a note names, and how many words of a passage it quotes. */
const [NAMED, QUOTED] = [10, 4];

type Aligned = ReadonlyMap<Passage, AlignedPassage>;

/** Each speaker is aligned alone, as turns may overlap. Only the turns of a plain transcript follow each other. */
function groupsOf(speakers: readonly HeardSpeaker[]): (readonly HeardSpeaker[])[] {
  return speakers[0]?.speaker.tier.untimed ? [speakers] : speakers.map((speaker) => [speaker]);
}

/** The speakers whose script says enough about its sounds. */
export function canRead(speakers: readonly HeardSpeaker[]): HeardSpeaker[] {
  const labelsOf = ({ tokens }: Passage) => tokens.flatMap(({ label, kind }) => (kind === "word" ? label : []));
  return groupsOf(speakers).flatMap((group) => (canAlign(group.flatMap(passagesOf).flatMap(labelsOf)) ? group : []));
}

export function alignText(
  speakers: readonly HeardSpeaker[],
  { format }: AnnotationDocument,
  channels: readonly Channel[],
  isTrusted = false,
): Aligned {
  const aligned = new Map<Passage, AlignedPassage>();
  for (const group of groupsOf(speakers)) {
    const passages = group.flatMap(passagesOf).sort((a, b) => a.annotation.start - b.annotation.start);
    const tracks = group[0].speaker.tier.untimed ? allVoices(channels) : group[0].tracks;
    const results = alignPassages(tracks, format === "transcript" ? loosened(passages, tracks) : passages);
    for (const [i, result] of results.entries())
      aligned.set(passages[i], isTrusted ? { ...result, fits: true } : result);
  }
  refuseMisfit(aligned);
  return aligned;
}

/** Without times, nothing says on which channel a line is spoken, so the aligner hears the loudest in each band. */
function allVoices(channels: readonly Channel[]): FrameTracks {
  const own = channels.filter(({ audio }) => audio === channels[0].audio);
  const voiced = own.length > 1 ? channelsWithVoices(own) : own;
  const bands = voiced
    .map(({ tracks }) => tracks.bands)
    .reduce((mix, next) => mix.map((level, i) => Math.max(level, next[i])));
  return { ...voiced[0].tracks, bands };
}

/** Subtitles are widened, and those that then touch share one span, in which they follow each other. */
function loosened(passages: readonly Passage[], audio: Span): readonly Passage[] {
  if (!passages.every((passage): passage is Required<Passage> => passage.span !== undefined)) return passages;
  return splitWhere(passages, ({ span }, next) => next.span.start - span.end > 2 * SUBTITLE_MARGIN).flatMap((run) => {
    const span = {
      start: Math.max(audio.start, run[0].span.start - SUBTITLE_MARGIN),
      end: Math.min(audio.end, maximum(run.map(({ span }) => span.end)) + SUBTITLE_MARGIN),
    };
    return run.map((passage) => ({ ...passage, span }));
  });
}

function passagesOf({ speaker }: HeardSpeaker): Passage[] {
  return (
    speaker.passages?.filter(({ tokens }) => tokens.some(({ kind }) => kind === "word" || kind === "filler")) ?? []
  );
}

function refuseMisfit(aligned: Aligned): void {
  const sizeOf = (passages: Passage[]) => sum(passages.map(({ tokens }) => tokens.length));
  const passages = [...aligned.keys()];
  const share = sizeOf(passages.filter((passage) => aligned.get(passage)?.fits)) / sizeOf(passages);
  if (passages.length === 0 || share >= MIN_FITTING) return;
  const heard = share > 0 ? `only ${Math.round(100 * share)}% of its text is heard` : "its text is not heard";
  throw new InputError(
    `The transcript does not fit the recording: ${heard}${passages[0].span ? " at its times" : ""}. ` +
      "Check that it belongs to this recording and is no translation. " +
      "If it is right after all, use --trust-annotation, or go on without words with --decoding window.",
  );
}

/** A speaker's words and fillers in time order, without the overlaps that a tier cannot hold. */
export function tokensHeard(speaker: HeardSpeaker, aligned: Aligned): Word[] {
  const found = passagesOf(speaker).flatMap((passage) => {
    const { fits, words } = aligned.get(passage) as AlignedPassage;
    return passage.tokens.flatMap(({ label, kind, annotation }, i) => {
      const word = words[i];
      if (!fits || !word || (kind !== "word" && kind !== "filler")) return [];
      return {
        start: word.start,
        end: word.end,
        label,
        annotation,
        isFiller: kind === "filler",
      };
    });
  });
  return found
    .sort((a, b) => a.start - b.start)
    .map((token, i) => ({ ...token, end: Math.min(token.end, found[i + 1]?.start ?? Infinity) }))
    .filter(({ start, end }) => end > start);
}

/** Names the passages that do not fit, and the words that are not heard in those that do, each with its time. */
export function notesOnUnheard(speaker: HeardSpeaker, aligned: Aligned): string[] {
  const [passages, words] = [[] as string[], [] as string[]];
  const own = new Set(passagesOf(speaker));
  let now = speaker.tracks.start;
  for (const [passage, { fits, words: heard }] of aligned) {
    now = passage.span?.start ?? now;
    const at = () => `${passage.span && !fits ? "at" : "near"} ${now.toFixed(2)} s`;
    if (!fits && own.has(passage)) passages.push(`${quote(passage.tokens)} ${at()}`);
    for (const [i, token] of fits ? passage.tokens.entries() : []) {
      if (!heard[i] && token.kind === "word" && own.has(passage)) words.push(`${quote([token])} ${at()}`);
      now = heard[i]?.end ?? now;
    }
  }
  const note = (subject: string, named: string[]) => {
    const more = named.length > NAMED ? `, and ${named.length - NAMED} more` : "";
    return named.length > 0 ? [`${subject} left unmarked: ${named.slice(0, NAMED).join(", ")}${more}.`] : [];
  };
  const { name } = speaker.speaker.tier;
  return [
    ...note(`On tier "${name}", text that does not fit its audio is`, passages),
    ...note(`On tier "${name}", words that are not heard are`, words),
  ];
}

function quote(tokens: readonly Token[]): string {
  const labels = tokens.slice(0, QUOTED).map(({ label }) => label);
  return `"${labels.join(" ")}${tokens.length > QUOTED ? " ..." : ""}"`;
}
