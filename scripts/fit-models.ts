/** `npm run fit -- [SPEECH_FOLDER]`: refits the built-in models. */
import { writeFile } from "node:fs/promises";
import type { Model } from "../src/detection/methods.js";
import { PUBLISHED_OPTIONS } from "../src/prominence/options.js";
import { trainPublished } from "../src/prominence/published/model.js";
import { fitPlus } from "./models/fit-plus.js";
import { type LoadedSet, loadSets } from "./models/speech-sets.js";

const sets = await loadSets();
const voicesOf = (chosen: readonly LoadedSet[]) => chosen.flatMap(({ examples }) => examples.map(({ voice }) => voice));
const finest = { codebookSize: PUBLISHED_OPTIONS.codebookSize.max, order: PUBLISHED_OPTIONS.order.max };

const models: Record<string, Model> = {
  plus: fitPlus(sets),
  published: trainPublished(voicesOf(sets), {}),
  // Every other Q and n is derived from this one. It grows with the speech, so it takes the prominence sets alone.
  "published-fine": trainPublished(voicesOf(sets.filter(({ focus }) => !focus)), finest),
};
for (const [name, model] of Object.entries(models)) {
  await writeFile(`src/detection/built-in/${name}.json`, `${JSON.stringify(model)}\n`);
}
