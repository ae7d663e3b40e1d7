/** How well what is heard agrees with an annotation's text and times. */
import type { Span } from "../../common/span.js";
import { clamp, maximum, mean, median, sum } from "../../common/statistics.js";
import { ONSET_ODDS, oddsAt, type Sounds, STEP } from "./acoustic-model.js";
import { isHeard, murkOf, standingOf } from "./evidence.js";
import type { Hearing } from "./stretches.js";

/** In seconds: a gross error counts as no more than this. */
const WORST_ERROR = 0.12;
/** A wrong text's edges lie further than this from where they are heard, and each second more counts this much against it. */
const [CHANCE_ERROR, ERROR_WEIGHT] = [0.085, 37];
/** In seconds: the aligner's mean distance from careful times stays under this, in clean speech and for each unit of murk. */
export const OWN_ERROR = { clean: 0.026, perMurk: 0.02 };
/** In seconds: towards that mean an error counts as no more than this, as it may be the aligner's. */
const WORST_DISTANCE = 0.08;

export interface Agreement {
  /** See `standingOf` and `murkOf`. */
  readonly standing: number;
  readonly murk: number;
  /** In seconds, for each edge: how much later it is heard than it is written. */
  readonly errors: readonly number[];
  /** Their median, and how far they lie from it. */
  readonly offset: number;
  readonly scatter: number;
}

export function agreementOf(hearings: readonly Hearing[]): Agreement {
  const words = hearings.flatMap(({ texts }) => texts.flatMap((text) => text.words));
  // A sentence's span may well be wider than its words.
  const errors = edgeErrorsOf(hearings).flatMap(({ atStart, atEnd, isSentence }) =>
    isSentence ? Math.min(0, atStart) + Math.max(0, atEnd) : [atStart, atEnd],
  );
  const offset = median(errors);
  return {
    standing: standingOf(words),
    murk: murkOf(words),
    errors,
    offset,
    scatter: mean(errors.map((error) => Math.min(WORST_ERROR, Math.abs(error - offset)))),
  };
}

export function distanceOf({ errors }: Agreement): number {
  return mean(errors.map((error) => Math.min(WORST_DISTANCE, Math.abs(error))));
}

export function hasLooseTimes(agreement: Agreement): boolean {
  return distanceOf(agreement) > OWN_ERROR.clean + OWN_ERROR.perMurk * agreement.murk;
}

/** The offset that puts the words in the middle of their spans. */
export function centringOffsetOf(hearings: readonly Hearing[]): number {
  return median(edgeErrorsOf(hearings).map(({ atStart, atEnd }) => (atStart + atEnd) / 2));
}

function edgeErrorsOf(hearings: readonly Hearing[]) {
  return hearings
    .flatMap(({ texts }) => texts)
    .flatMap(({ start, end, words }) => {
      const heard = words.filter(isHeard);
      if (heard.length === 0) return [];
      return {
        atStart: heard[0].start - start,
        atEnd: heard[heard.length - 1].end - end,
        isSentence: words.length > 1,
      };
    });
}

/** The text's standing, and more for times that agree. An `offset` counts against it only when it is given. */
export function supportOf({ standing, scatter, errors }: Agreement, offset = 0): number {
  const error = scatter + Math.min(WORST_ERROR, Math.abs(offset));
  return standing + ERROR_WEIGHT * (CHANCE_ERROR - error) * Math.sqrt(errors.length);
}

/** How much more the texts' starts sound like the beginnings of words than other moments do, whatever the texts say. */
export function onsetStandingOf(hearings: readonly Hearing[]): number {
  const gains = hearings.flatMap(({ sounds, texts }) => {
    const oddsNear = (step: number) =>
      maximum([-1, 0, 1].map((by) => oddsAt(sounds, clamp(step + by, 0, sounds.count - 1), ONSET_ODDS)));
    const steps = texts.map((text) => stepsDuring(sounds, text)).filter((own) => own.length > 0);
    const usual = mean(steps.flat().map(oddsNear));
    return steps.map(([first]) => oddsNear(first) - usual);
  });
  return sum(gains) / Math.sqrt(1 + gains.length);
}

function stepsDuring(sounds: Sounds, { start, end }: Span): number[] {
  const [from, to] = [start, end].map((time) => clamp(Math.round((time - sounds.start) / STEP), 0, sounds.count));
  return Array.from({ length: to - from }, (_, i) => from + i);
}
