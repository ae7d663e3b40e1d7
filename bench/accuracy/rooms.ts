/** Agreement with people when the recording is worse, with the given word times and with the aligner's. */
import { join } from "node:path";
import { alignWords } from "../../scripts/models/copies.js";
import { confusionOf, kappaOf } from "../../src/common/confusion.js";
import type { Span } from "../../src/common/span.js";
import { mean } from "../../src/common/statistics.js";
import { scorerOf } from "../../src/detection/methods.js";
import { RECORDING_OPTIONS } from "../../src/detection/options.js";
import { wordUtterances } from "../../src/speech/utterances.js";
import type { Example, Scorer, Voice } from "../../src/speech/voice.js";
import { DEGRADATIONS, writeDegraded } from "../degradations.js";
import { figure, printTable } from "../markdown.js";
import { examplesIn, inScratchFolder, LEFT_OUT_ALIGNER, mainSets, plusWithout } from "./left-out.js";

export async function printRooms(): Promise<void> {
  const sets = await mainSets();
  const rows: string[][] = [];
  for (const condition of ["clean", ...Object.keys(DEGRADATIONS)]) {
    const [given, aligned]: number[][] = [[], []];
    for (const { folder, language } of sets) {
      const examples = await (condition in DEGRADATIONS ? degraded(folder, condition) : examplesIn(folder));
      const scorer = await scorerOf(await plusWithout(language), {});
      given.push(
        kappaWith(examples, (voice) =>
          scorer
            .score(voice)
            .flat()
            .map(({ level }) => level),
        ),
      );
      aligned.push(kappaWith(examples, (voice) => levelsFromText(voice, scorer)));
    }
    const cells = [given, aligned].flatMap((kappas) => [
      kappas.map((kappa) => figure(kappa)).join(" / "),
      figure(mean(kappas), 3),
    ]);
    rows.push([condition, ...cells]);
  }
  printTable(["κ", "Given words, de / nl / fr", "mean", "From sentences", "mean"], rows);
}

function degraded(folder: string, condition: string): Promise<readonly Example[]> {
  return inScratchFolder(async (scratch) =>
    examplesIn(await writeDegraded(folder, join(scratch, condition), DEGRADATIONS[condition])),
  );
}

export function kappaWith(examples: readonly Example[], levelsOf: (voice: Voice) => number[]): number {
  const truth = examples.flatMap(({ voice, reference }) =>
    voice.utterances.flatMap(({ words }) => words.map((word) => reference.levelOf(word))),
  );
  return kappaOf(
    confusionOf(
      truth,
      examples.flatMap(({ voice }) => levelsOf(voice)),
    ),
  );
}

/** A word that the aligner does not find is not marked. */
function levelsFromText(voice: Voice, scorer: Scorer): number[] {
  const words = alignWords(voice, LEFT_OUT_ALIGNER).flat();
  const found = words.filter((word) => word !== undefined);
  const utterances = wordUtterances(found, { minPause: RECORDING_OPTIONS.minPause.default });
  const scored = scorer.score({ ...voice, utterances }).flat();
  const levels = new Map<Span | undefined, number>(found.map((word, i) => [word, scored[i].level]));
  return words.map((word) => levels.get(word) ?? 0);
}
