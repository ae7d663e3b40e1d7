/** Phrase boundaries against the punctuation inside the transcribed sentences, a quarter of the languages at a time. */
import { fitUnits } from "../../scripts/models/fit-boundaries.js";
import { FOLDS, punctuationFoldOf, readNetwork } from "../../scripts/models/folds.js";
import { isPunctuated, loadTranscribed, type TranscribedFile } from "../../scripts/models/transcribed.js";
import { DEFAULT_COUNTS } from "../../src/detection/methods.js";
import { aucOf } from "../../src/evaluation/metrics/agreement.js";
import { boundaryScorer } from "../../src/prominence/boundaries.js";
import { figure, printTable } from "../markdown.js";

/** In seconds, as in `3pro evaluate --boundaries`. */
const SHORTEST_PAUSE = 0.05;

export async function printBoundaries(): Promise<void> {
  const punctuated = (await loadTranscribed()).filter(({ hasPunctuation }) => hasPunctuation);
  const junctures = FOLDS.flatMap((fold) => {
    const isTested = ({ language }: TranscribedFile) => punctuationFoldOf(language) === fold;
    const frontEnd = { counts: DEFAULT_COUNTS, network: readNetwork(fold), evensOut: true };
    const words = fitUnits(
      punctuated.filter((file) => !isTested(file)),
      frontEnd,
      "word",
    );
    const probabilitiesIn = boundaryScorer(frontEnd, { words, syllables: words });
    return punctuated.filter(isTested).flatMap(({ tracks, utterances }) => {
      const probabilities = probabilitiesIn(
        { tracks, utterances, hasWords: true },
        utterances.map((own) => own.words),
      );
      return utterances.flatMap(({ words }, u) =>
        words.slice(0, -1).map((word, i) => ({
          isMarked: isPunctuated(word),
          boundary: probabilities[u][i],
          pause: Math.round(1000 * (words[i + 1].start - word.end)) / 1000,
        })),
      );
    });
  });
  const rows = { All: junctures, "Without a pause": junctures.filter(({ pause }) => pause < SHORTEST_PAUSE) };
  printTable(
    ["Junctures", "Count", "Punctuated", "AUC of `boundary`", "AUC of pause length"],
    Object.entries(rows).map(([name, own]) => {
      const marked = own.map(({ isMarked }) => isMarked);
      const aucs = (["boundary", "pause"] as const).map((key) =>
        figure(
          aucOf(
            marked,
            own.map((one) => one[key]),
          ),
          3,
        ),
      );
      return [name, String(own.length), String(marked.filter(Boolean).length), ...aucs];
    }),
  );
}
