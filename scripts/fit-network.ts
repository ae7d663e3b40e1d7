/** `npm run fit:network`: refits the network of 3PRO+, and one without each language. Follow it with `npm run fit`. */
import { withCopies } from "./models/copies.js";
import { fitNetworks } from "./models/fit-network.js";
import { type NetworkExample, ratedExamples, transcribedExamples } from "./models/network-examples.js";
import { degradedTracks } from "./models/rooms.js";
import { loadSets } from "./models/speech-sets.js";
import { loadTranscribed } from "./models/transcribed.js";

const examples: NetworkExample[][] = [];
for (const set of await withCopies(await loadSets())) examples.push(await ratedExamples(set));
for (const [seed, file] of (await loadTranscribed()).entries())
  examples.push(transcribedExamples(file, (await degradedTracks([file], seed))[0], seed));
await fitNetworks(examples.flat());
