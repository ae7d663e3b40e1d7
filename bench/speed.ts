/** `npm run bench -- [SPEECH_FOLDER] [SECTION...]`: the tables of docs/speed.md. Needs Praat, ffmpeg and GNU time. */
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { printTable } from "./markdown.js";
import { makeReel } from "./speed/material.js";
import { SECTIONS } from "./speed/sections.js";

const words = process.argv.slice(2);
const named = words.filter((word) => word in SECTIONS);
const speech = resolve(words.find((word) => !(word in SECTIONS)) ?? "../shared/speech");

const scratch = mkdtempSync(join(tmpdir(), "3pro-bench-"));
process.chdir(scratch);
try {
  const material = { speech, reel: await makeReel(speech) };
  console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}\n`);
  for (const name of named.length > 0 ? named : Object.keys(SECTIONS)) {
    printTable([name, "3PRO", "Times as fast as `To Pitch`", "Compared with", "Ratio"], await SECTIONS[name](material));
  }
} finally {
  process.chdir(tmpdir());
  rmSync(scratch, { recursive: true });
}
