/** Listens before trusting: chooses the tier that is spoken, refuses one that does not fit, and refines loose times. */
import type { AnnotationDocument, Speaker } from "../annotation/model.js";
import { undecided } from "../annotation/speakers.js";
import { InputError, OffsetError } from "../common/errors.js";
import { median, sum } from "../common/statistics.js";
import { judgeFit, LEAST_OFFSET, type Verdict } from "../speech/aligner/fit.js";
import { BUILT_IN_MODEL } from "../speech/aligner/index.js";
import { confidencesOf, refinedTimes } from "../speech/aligner/refine.js";
import { type TimedText, timedWord } from "../speech/aligner/tokens.js";
import { refuseCutOff } from "./cut-off.js";
import type { HeardSpeaker, Word } from "./types.js";

/** In seconds: word times this near the aligner's own are its own. */
const SAME_TIMES = 0.003;
/** So many words are not heard at another time by chance. */
const FEWEST_SHIFTED = 10;
const TO_GO_ON = "If it is right after all, use --trust-annotation.";

interface Judged {
  readonly heard: HeardSpeaker;
  readonly texts: readonly TimedText[];
  readonly verdict: Verdict;
}

/** `place` puts a speaker on their channel. */
export function checkedSpeakers(
  speakers: readonly Speaker[],
  document: AnnotationDocument,
  place: (speaker: Speaker) => HeardSpeaker,
): { speakers: HeardSpeaker[]; notes: string[] } {
  const judge = (speaker: Speaker): Judged => {
    const heard = place(speaker);
    const texts = timedTextsOf(heard);
    const leastOffset = LEAST_OFFSET[document.format === "transcript" ? "transcript" : "annotation"];
    return { heard, texts, verdict: judgeFit(BUILT_IN_MODEL, heard.tracks, texts, leastOffset) };
  };
  const all = speakers.map((speaker) => spokenTier(speaker, judge, document));
  const isAnyHeard = all.some(isHeard);
  const isRemarks = ({ heard, verdict }: Judged) => isAnyHeard && heard.speaker.isGuess && isMisfit(verdict);
  const kept = all.filter((one) => !isRemarks(one));
  refuseMisfit(kept, document);
  return {
    speakers: kept.map(refined),
    notes: all
      .filter(isRemarks)
      .map(({ heard }) => `Tier "${heard.speaker.tier.name}" is left out, as its text is not spoken at its times.`),
  };
}

/** Each word with how surely it is heard at its times. */
export function withConfidences(words: readonly Word[], { tracks }: Pick<HeardSpeaker, "tracks">): Word[] {
  let confidences: number[] | undefined;
  const confidenceAt = (i: number) => {
    confidences ??= confidencesOf(BUILT_IN_MODEL, tracks, words.map(timedWord));
    return confidences[i];
  };
  return words.map(({ start, end, label, annotation, isFiller }, i) => {
    return { start, end, label, annotation, isFiller, alignment: () => confidenceAt(i) };
  });
}

const isHeard = ({ verdict }: Judged) => verdict.kind === "heard";
const isMisfit = ({ kind }: Verdict) => kind === "other speech" || kind === "silence";

function timedTextsOf({ speaker, words }: HeardSpeaker): TimedText[] {
  if (words) return words.map(timedWord);
  if (!speaker.passages) return speaker.utterances?.map(({ start, end }) => ({ start, end, tokens: [] })) ?? [];
  return speaker.passages.flatMap(({ span, tokens }) => (span ? { start: span.start, end: span.end, tokens } : []));
}

/** The tier that its name speaks for, unless only a rival's text is heard. */
function spokenTier(speaker: Speaker, judge: (speaker: Speaker) => Judged, document: AnnotationDocument): Judged {
  const first = judge(speaker);
  const isSettled = isHeard(first) || first.verdict.kind === "shifted";
  const rivals = (speaker.rivals ?? []).filter(({ isTied }) => isTied || !isSettled).map(judge);
  const spoken = [first, ...rivals].filter((one) => isHeard(one) || one.verdict.kind === "shifted");
  // On a tier named for words, mere codes are still the units that the user wants.
  const isWanted = first.heard.words && !speaker.isGuess && !isMisfit(first.verdict);
  if (isWanted && spoken.length > 0 && !spoken[0].heard.words) return first;
  const [chosen, ...others] = spoken.length > 0 ? spoken : [first, ...rivals];
  const tied = others.map(({ heard }) => heard.speaker).filter(({ isTied }) => isTied);
  if (tied.length > 0) throw undecided([chosen.heard.speaker, ...tied], document);
  return chosen;
}

/** A listener's few words may well be lost under the speaker's, so the greater part of the text decides. */
function refuseMisfit(all: readonly Judged[], { format }: AnnotationDocument): void {
  const sizeOf = (some: readonly Judged[]) =>
    sum(some.flatMap(({ texts }) => texts.map(({ tokens }) => tokens.length || 1)));
  const isMost = (some: readonly Judged[]) => 2 * sizeOf(some) > sizeOf(all);
  const nameOf = ([{ heard }]: readonly Judged[]) => `tier "${heard.speaker.tier.name}"`;

  const shifted = all.filter(({ verdict }) => verdict.kind === "shifted");
  if (isMost(shifted) || shifted.some((one) => sizeOf([one]) >= FEWEST_SHIFTED)) {
    const shifts = shifted.flatMap(({ verdict }) => (verdict.kind === "shifted" ? verdict : []));
    const part = shifts.find(({ near }) => near !== undefined);
    const offset = part?.offset ?? median(shifts.map(({ offset }) => offset));
    const [seconds, way] = [Math.abs(offset).toFixed(2), offset > 0 ? "later" : "earlier"];
    if (part) {
      throw new InputError(
        `The annotation does not fit the recording: around ${part.near?.toFixed(0)} s, ${nameOf(shifted)} is spoken ` +
          `${seconds} s ${way} than its times say, but not everywhere. Use the recording as it was when it was ` +
          `annotated, before any cut or change of speed. ${TO_GO_ON}`,
      );
    }
    throw new OffsetError(
      `The annotation does not fit the recording: ${nameOf(shifted)} is spoken ${seconds} s ${way} than its times say. ` +
        `Shift the times by ${offset.toFixed(2)} s (in Praat, Modify times > Shift times by), or in ELAN ` +
        `${offset > 0 ? "add that much to" : "take that much from"} the offset under Edit > Linked Files. ${TO_GO_ON}`,
      offset,
    );
  }
  for (const { texts, heard } of all) {
    // Whisper lets its last segment run on far beyond the sound, or makes one up there.
    refuseCutOff(format === "transcript" && !heard.words ? texts.slice(0, -1) : texts, heard.tracks);
  }
  // Whether sentences hold other speech is seen in aligning them, one by one.
  const misfits = all.filter(({ heard, verdict }) => (heard.words ? isMisfit(verdict) : verdict.kind === "silence"));
  if (isMost(misfits)) {
    const cause = misfits[0].verdict.kind === "silence" ? "lies on silence" : "is not what is spoken at its times";
    throw new InputError(
      `The annotation does not fit the recording: ${nameOf(misfits)} ${cause}. ` +
        `Check that it belongs to this recording. ${TO_GO_ON}`,
    );
  }
}

function refined({ heard, texts, verdict }: Judged): HeardSpeaker {
  const { words, tracks } = heard;
  if (!words || verdict.kind !== "heard") return heard;
  if (median(verdict.agreement.errors.map(Math.abs)) < SAME_TIMES)
    return { ...heard, words: withConfidences(words, heard) };
  const times = refinedTimes(BUILT_IN_MODEL, tracks, texts, verdict.agreement);
  return times === texts
    ? heard
    : { ...heard, words: words.map((word, i) => ({ ...word, start: times[i].start, end: times[i].end })) };
}
