/** Decodes a file, and prints the CPU seconds that this took. */
import { openAudio } from "../../src/audio/open.js";

const { blocks } = await openAudio(process.argv[2]);
const before = process.cpuUsage();
for await (const _ of blocks);
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1e6);
