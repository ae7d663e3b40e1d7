/** Several people's labels: one reference made of them. */

import { confusionOf, kappaOf, pairsOf, sumOfConfusions, UNJUDGED } from "../common/confusion.js";
import { UsageError } from "../common/errors.js";
import type { Reference } from "../common/reference.js";
import type { Level } from "../common/span.js";
import { argMax } from "../common/statistics.js";
import type { Voice } from "../speech/voice.js";
import type { ReferenceOptions } from "./options.js";
import { countedUnits, indexAround } from "./units.js";

/** A voice with one reference for each `--reference`, undefined where its file lacks that tier. */
export interface AnnotatedVoice {
  readonly voice: Voice;
  readonly annotators: readonly (Reference | undefined)[];
}

const MAJORITY = 0.5;
/** Any one annotator is more than this share. */
export const UNION = 1e-6;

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

/** One reference for each voice, as the options ask. Half of the annotators count as a majority. */
export function combinedReferences(voices: readonly AnnotatedVoice[], options: ReferenceOptions): Reference[] {
  const share = options.minShare ?? (options.combine === "union" ? UNION : MAJORITY);
  const chosen = options.combine === "best-three" ? keepBestThree(voices) : voices;
  return chosen.map((annotated) => referenceByShare(annotated, share));
}

/** The highest level that at least `share` of an utterance's annotators give. Those who skipped it have no vote. */
export function referenceByShare({ voice, annotators }: AnnotatedVoice, share: number): Reference {
  const present = annotators.filter((annotator) => annotator !== undefined);
  if (present.length === 1) return present[0];
  const voters = voice.utterances.map((utterance) => present.filter((annotator) => annotator.covers(utterance)));
  return {
    covers: (utterance) => present.some((annotator) => annotator.covers(utterance)),
    levelOf(span): Level {
      const levels = (voters[indexAround(voice.utterances, span)] ?? present).map((voter) => voter.levelOf(span));
      // The tolerance keeps 0.7 of ten annotators at seven.
      return levels.sort((a, b) => b - a)[Math.ceil(share * levels.length - 1e-9) - 1] ?? 0;
    },
  };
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
  const annotator = annotators[member];
  return voice.utterances.flatMap((utterance) => {
    const isJudged = annotator?.covers(utterance);
    return countedUnits(voice, utterance).map((unit) => (annotator && isJudged ? annotator.levelOf(unit) : UNJUDGED));
  });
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
