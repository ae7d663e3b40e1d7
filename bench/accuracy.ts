/** `npm run accuracy -- [SECTION...]`: the tables of docs/accuracy.md. No figure comes from weights that saw its speech. */
import { join } from "node:path";
import { DATA_FOLDER } from "../scripts/models/speech-sets.js";
import { printAccents } from "./accuracy/accents.js";
import { printBoundaries } from "./accuracy/boundaries.js";
import { printFocus } from "./accuracy/focus.js";
import { printLooseTimes } from "./accuracy/loose-times.js";
import { printAdapting, printProminence } from "./accuracy/prominence.js";
import { printRooms } from "./accuracy/rooms.js";
import { pitchErrors } from "./pitch-errors.js";

const SECTIONS: Readonly<Record<string, () => Promise<void>>> = {
  prominence: printProminence,
  rooms: printRooms,
  loose: printLooseTimes,
  adapting: printAdapting,
  focus: printFocus,
  accents: printAccents,
  boundaries: printBoundaries,
  async pitch() {
    const { gross, voicing } = await pitchErrors(join(DATA_FOLDER, "speech", "pitch-fda"));
    console.log(`Pitch: gross error ${(100 * gross).toFixed(2)}%, voicing error ${(100 * voicing).toFixed(2)}%`);
  },
};

const asked = process.argv.slice(2);
if (!asked.every((name) => name in SECTIONS)) throw new Error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
for (const name of asked.length > 0 ? asked : Object.keys(SECTIONS)) await SECTIONS[name]();
