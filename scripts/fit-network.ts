/** `npm run fit:network`: refits the network of 3PRO+, and one without each language. Follow it with `npm run fit`. */
import { withCopies } from "./models/copies.js";
import { fitNetwork } from "./models/fit-network.js";
import { FOLDS } from "./models/folds.js";
import { degradedTracks } from "./models/rooms.js";
import { loadSets } from "./models/speech-sets.js";
import { loadTranscribed } from "./models/transcribed.js";

const sets = await withCopies(await loadSets());
const files = [];
for (const [seed, file] of (await loadTranscribed()).entries())
  files.push({ ...file, inRooms: (await degradedTracks([file], seed))[0] });
for (const fold of [undefined, ...FOLDS]) await fitNetwork(sets, files, fold);
