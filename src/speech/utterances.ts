/** Groups words or syllables into the utterances within which they are compared. */

import { durationOf, firstIndexWhere, type Interval, midpointOf, type Span } from "../common/span.js";
import { splitWhere } from "../common/split-where.js";
import { argMax } from "../common/statistics.js";
import type { Utterance } from "./voice.js";

/** Fewer words or syllables than this leave nothing to stand out from. */
const MIN_UNITS = 3;
/** In seconds. A longer stretch is cut; an annotated utterance only when it is twice as long. */
const MAX_DURATION = 15;
/** With `focus`, speech this brief is elicited sentences, where a word or two before a pause ("Yes, it is") are no utterance. */
const ELICITED = { maxDuration: 10, maxPause: 1.2 };
/** A gap this long is left out of an utterance's frames. */
const PART_GAP = 0.3;
/** A label that lasts for minutes, as on an interruption, is measured on this many seconds only. */
const LONGEST_UNIT = 10;

export interface Grouping {
  /** The user's utterances. Units outside them are cut at pauses. */
  readonly annotated?: readonly Span[];
  readonly minPause: number;
  /** Leave short utterances alone, as each has a focus of its own. */
  readonly focus?: boolean;
}

export function wordUtterances(words: readonly Interval[], grouping: Grouping): Utterance[] {
  return groupUnits(words, grouping).map((group) => utteranceOf(group, group));
}

export function syllableUtterances(syllables: readonly Span[], grouping: Grouping): Utterance[] {
  return groupUnits(syllables, grouping).map((group) => utteranceOf(group, []));
}

function groupUnits<T extends Span>(units: readonly T[], { annotated = [], minPause, focus }: Grouping): T[][] {
  const ownerOf = (unit: Span): Span | undefined => {
    const owner = annotated[firstIndexWhere(annotated, (span) => span.start > midpointOf(unit)) - 1];
    return owner && midpointOf(unit) < owner.end ? owner : undefined;
  };
  const stretches = splitWhere(
    units,
    (unit, next) => ownerOf(unit) !== ownerOf(next) || (!ownerOf(unit) && isGap(unit, next, minPause)),
  ).flatMap((stretch) => cutLong(stretch, ownerOf(stretch[0]) ? 2 * MAX_DURATION : MAX_DURATION));
  if (!focus) return joinShort(stretches);
  const isElicited = units.length > 0 && units[units.length - 1].end - units[0].start < ELICITED.maxDuration;
  return isElicited ? joinFragments(stretches, (unit) => !ownerOf(unit)) : stretches;
}

/** A short stretch joins the nearer neighbour, if that is a long one close by and the user has divided neither. */
function joinFragments<T extends Span>(stretches: readonly T[][], isFree: (unit: T) => boolean): T[][] {
  const gapBefore = (i: number) =>
    stretches[i - 1] && stretches[i] && isFree(stretches[i - 1][0]) && isFree(stretches[i][0])
      ? stretches[i][0].start - stretches[i - 1][stretches[i - 1].length - 1].end
      : Infinity;
  const hosts = stretches.map((stretch, i) => {
    const nearer = gapBefore(i) < gapBefore(i + 1) ? i - 1 : i + 1;
    const isClose = Math.min(gapBefore(i), gapBefore(i + 1)) < ELICITED.maxPause;
    return stretch.length < MIN_UNITS && isClose && stretches[nearer].length >= MIN_UNITS ? nearer : i;
  });
  return splitWhere([...hosts.keys()], (i, next) => hosts[i] !== hosts[next]).map((group) =>
    group.flatMap((i) => stretches[i]),
  );
}

/** The tolerance keeps a pause of exactly the limit from depending on rounding. */
function isGap(unit: Span, next: Span, seconds: number): boolean {
  return next.start - unit.end >= seconds - 1e-6;
}

/** The best break is the longest pause or, failing that, the longest unit, since speech slows at a phrase's end. */
function cutLong<T extends Span>(units: readonly T[], limit: number): T[][] {
  const pieces: T[][] = [];
  const end = units[units.length - 1].end;
  let first = 0;
  while (end - units[first].start > limit + 1e-6 && first < units.length - 1) {
    const { start } = units[first];
    const latest = Math.min(start + limit, end - limit / 4);
    const strengths: number[] = [];
    for (let i = first; i < units.length - 1 && (i === first || units[i].end <= latest); i++) {
      const strength = 5 * (units[i + 1].start - units[i].end) + durationOf(units[i]);
      strengths.push(units[i].end - start < limit / 4 ? -Infinity : Math.round(1000 * strength));
    }
    const next = first + argMax(strengths) + 1;
    pieces.push(units.slice(first, next));
    first = next;
  }
  pieces.push(units.slice(first));
  return pieces;
}

/** A short stretch joins the nearer neighbour. A run of them, as in a word list, forms small groups of its own. */
function joinShort<T extends Span>(stretches: readonly T[][]): T[][] {
  const groups: T[][] = [];
  let waiting: T[] = [];
  stretches.forEach((stretch, i) => {
    waiting = waiting.concat(stretch);
    const previous = groups.at(-1);
    const next = stretches[i + 1];
    if (waiting.length < MIN_UNITS) {
      const gapBefore = previous ? waiting[0].start - previous[previous.length - 1].end : Infinity;
      const gapAfter = next ? next[0].start - stretch[stretch.length - 1].end : Infinity;
      if (next && (next.length < MIN_UNITS || gapAfter <= gapBefore)) return;
      if (previous) waiting = (groups.pop() ?? []).concat(waiting);
    }
    groups.push(waiting);
    waiting = [];
  });
  return groups;
}

export function utteranceOf(units: readonly Span[], words: readonly Interval[]): Utterance {
  const cover = (spans: readonly Span[]) => ({
    start: spans[0].start,
    end: spans.reduce((latest, span) => Math.max(latest, span.end), -Infinity),
  });
  const { start, end } = cover(units);
  const measured = units.map((unit) => ({ start: unit.start, end: Math.min(unit.end, unit.start + LONGEST_UNIT) }));
  return { start, end, words, parts: splitWhere(measured, (unit, next) => isGap(unit, next, PART_GAP)).map(cover) };
}
