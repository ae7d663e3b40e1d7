/** `npm run fit`: refits the built-in counts and weights, around the network that `npm run fit:network` made. */
import { writeFile } from "node:fs/promises";
import { PUBLISHED_OPTIONS } from "../src/prominence/options.js";
import { trainPublished } from "../src/prominence/published/model.js";
import { withCopies } from "./models/copies.js";
import { fitBoundaries } from "./models/fit-boundaries.js";
import { fitPlus } from "./models/fit-plus.js";
import { readNetwork } from "./models/folds.js";
import { loadSets, voicesOf } from "./models/speech-sets.js";
import { loadTranscribed } from "./models/transcribed.js";

const sets = await withCopies(await loadSets());
const finest = { codebookSize: PUBLISHED_OPTIONS.codebookSize.max, order: PUBLISHED_OPTIONS.order.max };
const plus = fitPlus(sets, readNetwork());

const models = {
  plus,
  boundaries: fitBoundaries(await loadTranscribed(), plus),
  published: trainPublished(voicesOf(sets), {}),
  // Every other Q and n is derived from this one. It grows with the speech, so it takes the prominence sets alone.
  "published-fine": trainPublished(voicesOf(sets.filter(({ focus }) => !focus)), finest),
};
for (const [name, model] of Object.entries(models)) {
  await writeFile(`src/detection/built-in/${name}.json`, `${JSON.stringify(model)}\n`);
}
