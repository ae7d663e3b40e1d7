/** Finds the results that nobody has corrected, by marking their recordings again. */
import { groupBy } from "../common/group-by.js";
import type { Level } from "../common/span.js";
import { argMax, sum } from "../common/statistics.js";
import { createDetector } from "../detection/detector.js";
import type { DetectOptions } from "../detection/options.js";
import { OTHER_SETTINGS, THRESHOLDS } from "../detection/usual-settings.js";
import type { ScoredUnit } from "../speech/voice.js";
import type { LabelledExample } from "./examples.js";

/** Correcting a borderline word looks like another threshold, so one must explain this many labels. */
const MIN_EXPLAINED = 3;

/** For each recording, how many of its labels differ from what one setting marks. */
type Differences = readonly number[];

/** `model` is one that the results may have been made with, besides the built-in one. */
export async function uncheckedRecordings(examples: readonly LabelledExample[], model?: string): Promise<Set<string>> {
  const suspects = [...groupBy(examples, ({ recording }) => recording).values()].filter((voices) =>
    voices.every(({ annotators }) => annotators.every((annotator) => !annotator || annotator.mayBeUnchecked)),
  );
  if (suspects.length === 0) return new Set();

  async function markedWith(options: DetectOptions) {
    const { scorer } = await createDetector(options);
    const recordings = suspects.map((voices) =>
      voices.flatMap(({ voice, reference }) =>
        scorer.score(voice).flatMap((units) => units.map((unit) => ({ unit, label: reference.levelOf(unit) }))),
      ),
    );
    return (levelOf = (unit: ScoredUnit): Level => unit.level): Differences =>
      recordings.map((units) => units.filter(({ unit, label }) => levelOf(unit) !== label).length);
  }

  const byDefault = await markedWith({});
  const usual = byDefault();
  const candidates = [
    usual,
    ...THRESHOLDS.map((threshold) => byDefault(({ score }) => (score >= threshold ? 2 : 0))).filter(
      (differences) => sum(usual.filter((_, i) => differences[i] === 0)) >= MIN_EXPLAINED,
    ),
  ];
  for (const options of [...OTHER_SETTINGS, ...(model ? [{ model }] : [])])
    candidates.push((await markedWith(options))());
  // One corpus is made with one setting. Taking any that fits would lose the corrections that look like another.
  const settings = [usual, candidates[argMax(candidates.map(exactCount))]];
  const unchanged = suspects.filter((_, i) => settings.some((differences) => differences[i] === 0));
  return new Set(unchanged.map(([{ recording }]) => recording));
}

function exactCount(differences: Differences): number {
  return differences.filter((count) => count === 0).length;
}
