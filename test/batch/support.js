import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readAnnotationFile } from "../../src/files/source.js";
import { FIXTURES, run3pro, scratchFolder } from "../support/environment.js";

export const WAV = { copyOf: join(FIXTURES, "corpus/anna_1.wav") };
export const GRID = { copyOf: join(FIXTURES, "corpus/anna_1.TextGrid") };

/** A scratch folder with the given files: each is text, bytes, or a copy of a fixture. */
export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content.copyOf) copyFileSync(content.copyOf, path);
    else writeFileSync(path, content);
  }
  return folder;
}

/** The files of a corpus under `corpus/`, made by repeating the fixture corpus. */
export function corpusFiles(count) {
  const names = readdirSync(join(FIXTURES, "corpus")).filter((name) => name.endsWith(".wav"));
  const entries = Array.from({ length: count }, (_, i) =>
    [".wav", ".TextGrid"].map((extension) => [
      `corpus/part${i % 3}/talk${i}${extension}`,
      { copyOf: join(FIXTURES, "corpus", names[i % names.length].replace(".wav", extension)) },
    ]),
  );
  return Object.fromEntries(entries.flat());
}

/** Every file below a folder but the recordings, hidden ones included, with its content. */
export function snapshot(folder) {
  const names = readdirSync(folder, { recursive: true }).filter(
    (name) => !name.endsWith(".wav") && statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

/** Each tier's labelled annotations, by the tier's name. */
export async function tiersIn(...path) {
  const { document } = await readAnnotationFile(join(...path));
  return Object.fromEntries(
    document.tiers.map(({ name, annotations }) => [name, annotations.filter(({ label }) => label)]),
  );
}

export function edit(path, change) {
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

/** An EAF with the given media descriptors' attributes, and a tier of words whose times are in seconds. */
export function eaf(media, words = []) {
  const attributes = (values) => Object.entries(values).map(([key, value]) => `${key}="${value}"`);
  const slots = words.flatMap(({ start, end }) => [start, end]);
  return `<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="" DATE="2020-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0">
<HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">
${media.map((link) => `<MEDIA_DESCRIPTOR ${attributes({ MIME_TYPE: "audio/x-wav", ...link }).join(" ")}/>`).join("\n")}
</HEADER>
<TIME_ORDER>
${slots.map((time, i) => `<TIME_SLOT TIME_SLOT_ID="ts${i}" TIME_VALUE="${Math.round(time * 1000)}"/>`).join("\n")}
</TIME_ORDER>
<TIER LINGUISTIC_TYPE_REF="default" TIER_ID="words">
${words.map(({ label }, i) => `<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a${i + 1}" TIME_SLOT_REF1="ts${2 * i}" TIME_SLOT_REF2="ts${2 * i + 1}"><ANNOTATION_VALUE>${label}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>`).join("\n")}
</TIER>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="default" TIME_ALIGNABLE="true"/>
</ANNOTATION_DOCUMENT>
`;
}

export const PAIR = { "a.wav": WAV, "a.TextGrid": GRID };

export const detect = (cwd, text, options) => run3pro(["detect", ...text.split(" ")], { cwd, ...options });
export const unmarkOne = (text) => text.replace(/"P"(?![\s\S]*"P")/, '""');

/** An EAF whose clock starts 0.1 s into the recording. */
export async function shiftedEaf(url) {
  const words = (await tiersIn(GRID.copyOf)).words.map((word) => ({
    ...word,
    start: word.start - 0.1,
    end: word.end - 0.1,
  }));
  return eaf([{ MEDIA_URL: "file:///D:/gone/rec.wav", RELATIVE_MEDIA_URL: url, TIME_ORIGIN: 100 }], words);
}

export const withoutLastTier = (text) =>
  text.replace(/(?<=^size = )\d+/m, (count) => count - 1).replace(/ *item \[\d+\]:(?![\s\S]*item \[)[\s\S]*/, "");
