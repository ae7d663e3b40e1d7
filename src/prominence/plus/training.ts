import type { DecisionOptions } from "../options.js";
import type { Example } from "../voice.js";
import type { PlusModel } from "./model.js";
import { fitWeights } from "./regression.js";
import { cueReader } from "./scorer.js";

export function adaptPlus(model: PlusModel, examples: readonly Example[], _options: DecisionOptions): PlusModel {
  const read = cueReader(model);
  const cases = examples.flatMap(({ voice, reference }) =>
    voice.utterances
      .filter((utterance) => reference.covers(utterance))
      .map((utterance) => {
        const units = read(voice, utterance);
        return {
          rows: units.map(({ row }) => row),
          targets: units.map((unit) => Number(reference.levelOf(unit) > 0)),
          weight: 1,
        };
      }),
  );
  return {
    ...model,
    weights: fitWeights(cases, { centre: model.weights, stiffness: model.weights.map(() => 2) }, false),
  };
}
