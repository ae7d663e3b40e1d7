/** How often the top word of an utterance is its focus. */
import { basename } from "node:path";
import { fitFocus, fitProminence, frontEndFor } from "../../scripts/models/fit-plus.js";
import { readNetwork } from "../../scripts/models/folds.js";
import type { LoadedSet } from "../../scripts/models/speech-sets.js";
import { durationOf } from "../../src/common/span.js";
import { argMax, mean, sum } from "../../src/common/statistics.js";
import { DEFAULT_COUNTS, scorerOf } from "../../src/detection/methods.js";
import { createMeasurer } from "../../src/prominence/plus/measurements.js";
import type { Example, Scorer, Voice } from "../../src/speech/voice.js";
import { figure, printTable } from "../markdown.js";
import { examplesIn, labelledSets } from "./left-out.js";

const SPEAKER_FOLDS = 3;

type Scores = (voice: Voice) => number[][];

export async function printFocus(): Promise<void> {
  const sets = await labelledSets();
  const tested: LoadedSet[] = [];
  for (const set of sets) if (set.focus) tested.push({ ...set, examples: await examplesIn(set.folder, true) });
  const bySpeaker: number[][] = tested.map(() => []);
  for (let fold = 0; fold < SPEAKER_FOLDS; fold++) {
    const scores = await fittedTo(sets.map((set) => (set.focus ? partOf(set, (own) => own !== fold) : set)));
    for (const [i, set] of tested.entries())
      bySpeaker[i].push(
        ...hitsOf(
          partOf(set, (own) => own === fold),
          scores,
        ),
      );
  }
  const bySet: number[][] = [];
  for (const set of tested) bySet.push(hitsOf(set, await fittedTo(sets.filter(({ name }) => name !== set.name))));
  const published = scoresOf(await scorerOf(DEFAULT_COUNTS, { focus: true }));
  const durations: Scores = ({ utterances }) => utterances.map(({ words }) => words.map(durationOf));
  const rows = {
    "3PRO+, speaker left out": bySpeaker,
    "3PRO+, whole set left out": bySet,
    "3PRO": tested.map((set) => hitsOf(set, published)),
    "Word duration": tested.map((set) => hitsOf(set, durations)),
  };
  printTable(
    ["Top word right", ...tested.map(({ name }) => name), "mean"],
    Object.entries(rows).map(([name, hits]) => [name, ...[...hits, hits.map(mean)].map((own) => figure(mean(own)))]),
  );
}

/** A set with a single voice is divided by recording. */
function partOf(set: LoadedSet, isKept: (fold: number) => boolean): LoadedSet {
  const key = set.examples.every(({ speaker }) => speaker === set.examples[0].speaker) ? "recording" : "speaker";
  const keeps = (example: Example) => isKept(sum(Buffer.from(basename(example[key]))) % SPEAKER_FOLDS);
  return { ...set, examples: set.examples.filter(keeps), copies: set.copies.filter(keeps) };
}

/** The network has heard none of the focus sets. */
async function fittedTo(sets: readonly LoadedSet[]): Promise<Scores> {
  const frontEnd = frontEndFor(sets, readNetwork());
  const measure = createMeasurer(frontEnd);
  const words = fitProminence(sets, measure, "word");
  const focusWords = fitFocus(sets, measure, words);
  return scoresOf(
    await scorerOf({ method: "plus", ...frontEnd, words, syllables: words, focusWords }, { focus: true }),
  );
}

function scoresOf(scorer: Scorer): Scores {
  return (voice) => scorer.score(voice).map((units) => units.map(({ score }) => score));
}

/** 1 or 0 for each utterance that marks exactly one word. */
function hitsOf({ examples }: LoadedSet, scoresIn: Scores): number[] {
  return examples.flatMap(({ voice, reference }) =>
    scoresIn(voice).flatMap((scores, i) => {
      const marked = voice.utterances[i].words.map((word) => reference.levelOf(word) > 0);
      return marked.filter(Boolean).length === 1 ? Number(marked[argMax(scores)]) : [];
    }),
  );
}
