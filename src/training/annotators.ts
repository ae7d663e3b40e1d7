/** Several people's labels: one reference made of them. */

import { confusionOf, kappaOf, pairsOf, sumOfConfusions, UNJUDGED } from "../common/confusion.js";
import { UsageError } from "../common/errors.js";
import type { Reference } from "../common/reference.js";
import type { Level, Span } from "../common/span.js";
import { argMax, mean } from "../common/statistics.js";
import type { Voice } from "../speech/voice.js";
import type { ReferenceOptions } from "./options.js";
import type { Annotator } from "./reference-tiers.js";
import { countedUnits, indexAround, type TimedWords } from "./units.js";

/** A voice with one reference for each `--reference`, undefined where its file lacks that tier. */
export interface AnnotatedVoice {
  readonly voice: Voice | TimedWords;
  readonly annotators: readonly (Annotator | undefined)[];
}

/** The level that some votes give, which are sorted from the highest down. Undefined is a tie. */
type Rule = (votes: readonly Level[]) => Level | undefined;

const majority: Rule = (votes) => {
  const middle = votes[Math.floor(votes.length / 2)];
  return middle === 0 && votes[votes.length / 2 - 1] > 0 ? undefined : middle;
};

const RULES: Record<NonNullable<ReferenceOptions["combine"]>, Rule> = {
  majority,
  "best-three": majority,
  union: ([highest]) => highest,
  // Al Moubayed et al., section 2
  average: (votes) => (votes.length === 0 || mean(votes) === 0.5 ? undefined : (Math.round(mean(votes)) as Level)),
};

/** The tolerance keeps 0.7 of ten annotators at seven. */
const atLeast =
  (share: number): Rule =>
  (votes) =>
    votes[Math.ceil(share * votes.length - 1e-9) - 1];

export function checkCombination({ reference = [], combine, minShare }: ReferenceOptions): void {
  if (new Set(reference).size < reference.length) throw new UsageError("--reference names the same tier twice.");
  if (combine && minShare !== undefined) {
    throw new UsageError("--combine and --min-share contradict each other. Give one of them.");
  }
  if (combine === "best-three" && reference.length < 3) {
    throw new UsageError("--combine best-three needs three or more --reference tiers.");
  }
  if ((combine || minShare !== undefined) && reference.length < 2) {
    throw new UsageError(
      `${combine ? "--combine" : "--min-share"} needs a --reference tier for each of several annotators.`,
    );
  }
}

/** One reference for each voice, as the options ask. */
export function combinedReferences(voices: readonly AnnotatedVoice[], options: ReferenceOptions): Reference[] {
  const { minShare, combine = "majority" } = options;
  const rule = minShare === undefined ? RULES[combine] : atLeast(minShare);
  return (combine === "best-three" ? keepBestThree(voices) : voices).map((annotated) => referenceBy(rule, annotated));
}

export function unionOf(annotated: AnnotatedVoice): Reference {
  return referenceBy(RULES.union, annotated);
}

/** Those whose stretch holds an utterance vote on its words. */
function referenceBy(rule: Rule, { voice, annotators }: AnnotatedVoice): Reference {
  const present = annotators.filter((annotator) => annotator !== undefined);
  if (present.length === 1) return present[0];
  const voters = voice.utterances.map((utterance) => present.filter((annotator) => annotator.covers(utterance)));
  const outcomeOf = (span: Span) => {
    const votes = (voters[indexAround(voice.utterances, span)] ?? present)
      .filter((voter) => !voter.leavesOut?.(span))
      .map((voter) => voter.levelOf(span));
    return rule(votes.sort((a, b) => b - a));
  };
  return {
    covers: (utterance) => present.some((annotator) => annotator.covers(utterance)),
    levelOf: (span) => outcomeOf(span) ?? 0,
    leavesOut: (span) => outcomeOf(span) === undefined,
  };
}

/** Each unit's level, or UNJUDGED where the reference says nothing. */
export function labelsBy(reference: Reference | undefined, utterance: Span, units: readonly Span[]): number[] {
  if (!reference?.covers(utterance)) return units.map(() => UNJUDGED);
  return units.map((unit) => (reference.leavesOut?.(unit) ? UNJUDGED : reference.levelOf(unit)));
}

/** Tamburini et al.: among the annotators who share a set of recordings, the three who agree most with each other. */
function keepBestThree(voices: readonly AnnotatedVoice[]): AnnotatedVoice[] {
  const teamOf = ({ annotators }: AnnotatedVoice) => annotators.flatMap((annotator, i) => (annotator ? [i] : []));
  const chosen = new Map<string, number[]>();
  return voices.map((annotated) => {
    const team = teamOf(annotated);
    const key = team.join();
    const best =
      chosen.get(key) ??
      bestThree(
        team,
        voices.filter((other) => teamOf(other).join() === key),
      );
    chosen.set(key, best);
    return { voice: annotated.voice, annotators: best.map((i) => annotated.annotators[i]) };
  });
}

function bestThree(team: readonly number[], voices: readonly AnnotatedVoice[]): number[] {
  if (team.length <= 3) return [...team];
  const labels = team.map((member) => voices.flatMap((annotated) => labelsOf(annotated, member)));
  const confusions = labels.map((first) => labels.map((second) => confusionOf(first, second)));
  const trios = pairsOf([...team.keys()]).flatMap(([a, b]) => [...team.keys()].slice(b + 1).map((c) => [a, b, c]));
  const kappas = trios.map((trio) => kappaOf(sumOfConfusions(pairsOf(trio).map(([a, b]) => confusions[a][b]))));
  return trios[argMax(kappas)].map((i) => team[i]);
}

function labelsOf({ voice, annotators }: AnnotatedVoice, member: number): number[] {
  return voice.utterances.flatMap((span) => labelsBy(annotators[member], span, countedUnits(voice, span)));
}

/** Whether the figures are means over the annotators, and not against one reference. */
export function isPairwise({ reference = [], combine, minShare }: ReferenceOptions): boolean {
  return reference.length > 1 && !combine && minShare === undefined;
}

/** How the tiers are made into one reference, in words. */
export function describeReference({ reference = [], combine, minShare }: ReferenceOptions): string {
  const tiers = reference.map((name) => `"${name}"`).join(", ");
  if (reference.length === 1) return `tier ${tiers}`;
  if (minShare !== undefined) return `at least ${Math.round(100 * minShare)}% of tiers ${tiers}`;
  return `the ${combine === "best-three" ? "majority of the best three" : (combine ?? "majority")} of tiers ${tiers}`;
}
