/** Agreement with people when the word times are loose, as they are given and as the aligner refines them. */
import { type Random, seededRandom } from "../../src/common/random.js";
import type { Interval, Level } from "../../src/common/span.js";
import { mean } from "../../src/common/statistics.js";
import { scorerOf } from "../../src/detection/methods.js";
import { RECORDING_OPTIONS } from "../../src/detection/options.js";
import { judgeFit, LEAST_OFFSET } from "../../src/speech/aligner/fit.js";
import { refinedTimes } from "../../src/speech/aligner/refine.js";
import { timedWord } from "../../src/speech/aligner/tokens.js";
import { wordUtterances } from "../../src/speech/utterances.js";
import type { Scorer, Voice } from "../../src/speech/voice.js";
import { absorbingPauses, jittered } from "../aligner/material.js";
import { figure, printTable } from "../markdown.js";
import { LEFT_OUT_ALIGNER, mainSets, plusWithout } from "./left-out.js";
import { kappaWith } from "./rooms.js";

type Loosening = (words: readonly Interval[], random: Random) => readonly Interval[];

const LOOSENINGS: Readonly<Record<string, Loosening>> = {
  careful: (words) => words,
  "off by 50 ms": (words, random) => jittered(words, 0.05, random),
  "off by 100 ms": (words, random) => jittered(words, 0.1, random),
  "taking in the pauses": absorbingPauses,
};

export async function printLooseTimes(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, loosen] of Object.entries(LOOSENINGS)) {
    const cells: string[] = [];
    for (const isRefined of [false, true]) {
      const kappas: number[] = [];
      for (const { examples, language } of await mainSets()) {
        const scorer = await scorerOf(await plusWithout(language), {});
        const random = seededRandom(1);
        kappas.push(
          kappaWith(examples, (voice) => {
            const words = loosen(
              voice.utterances.flatMap((utterance) => utterance.words),
              random,
            );
            return levelsOf(isRefined ? refined(words, voice) : words, voice, scorer);
          }),
        );
      }
      cells.push(kappas.map((kappa) => figure(kappa)).join(" / "), figure(mean(kappas), 3));
    }
    rows.push([name, ...cells]);
  }
  printTable(["κ with word times", "As given, de / nl / fr", "mean", "Refined", "mean"], rows);
}

function refined(words: readonly Interval[], { tracks }: Voice): readonly Interval[] {
  const texts = words.map(timedWord);
  const verdict = judgeFit(LEFT_OUT_ALIGNER, tracks, texts, LEAST_OFFSET.annotation);
  if (verdict.kind !== "heard") return words;
  const times = refinedTimes(LEFT_OUT_ALIGNER, tracks, texts, verdict.agreement);
  return times.map(({ start, end }, i) => ({ start, end, label: words[i].label }));
}

function levelsOf(words: readonly Interval[], voice: Voice, scorer: Scorer): Level[] {
  const utterances = wordUtterances(words, { minPause: RECORDING_OPTIONS.minPause.default });
  return scorer.score({ ...voice, utterances }).flatMap((units) => units.map(({ level }) => level));
}
