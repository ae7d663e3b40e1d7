/** The licences of other people's code in a bundle, found from the modules that the bundler kept. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { RolldownOutput } from "rolldown";
import { pageBundles } from "./bundle.js";

export const LICENCES_FILE = "THIRD-PARTY-LICENSES.txt";

export interface Notice {
  readonly title: string;
  readonly text: string;
}

const read = (...path: string[]) => readFileSync(join(...path), "utf8").trim();

const mitLicence = (holder: string) => read("LICENSE").replace(/^Copyright .*/m, `Copyright (c) ${holder}`);

/** The codecs that Emscripten compiled hold its runtime, but their packages lack its notice. */
const emscripten = (): Notice => ({
  title: "Emscripten (MIT or NCSA)",
  text: mitLicence("2010-2014 Emscripten authors, see https://github.com/emscripten-core/emscripten"),
});

const PREFACE = `3PRO's built-in models hold numbers fitted to labelled speech, and none of its audio, transcripts or labels.
docs/accuracy.md, in 3PRO's source, names those sets and credits the people who made them.

3PRO includes the following software.
`;

/** C libraries that a package holds as WebAssembly, and that its own licence file leaves out. */
const COMPILED_IN: Record<string, () => Notice[]> = {
  ogv: () => [
    { title: "libogg", text: read("node_modules/ogv/dist/COPYING-ogg.txt") },
    { title: "libvorbis", text: read("node_modules/ogv/dist/COPYING-vorbis.txt") },
    emscripten(),
  ],
  // opus-decoder comes without libopus's licence, which ogv has.
  "opus-decoder": () => [{ title: "libopus", text: read("node_modules/ogv/dist/COPYING-opus.txt") }, emscripten()],
  "@wasm-audio-decoders/common": () => [
    { title: "puff", text: `${read("node_modules/@wasm-audio-decoders/common/src/puff/puff.h").split("*/")[0]}*/` },
  ],
  "minimp3-wasm": () => [
    { title: "minimp3", text: "Dedicated to the public domain under CC0 1.0: https://github.com/lieff/minimp3" },
  ],
};

export function licencesOf(bundles: readonly RolldownOutput[], others: readonly Notice[] = []): string {
  const modules = [...bundles, ...pageBundles].flatMap(({ output }) =>
    output.flatMap((file) => ("moduleIds" in file ? file.moduleIds : [])),
  );
  const folders = new Set(modules.flatMap(packageFolderOf));
  const notices = [...folders].flatMap(noticesOf).sort((a, b) => a.title.localeCompare(b.title, "en"));
  // Two copies of one version need one notice.
  const sections = new Set([...others, ...notices].map(({ title, text }) => `${title}\n\n${text}\n`));
  return [PREFACE, ...sections].join(`\n${"=".repeat(80)}\n`);
}

function packageFolderOf(module: string): string[] {
  // The compiled kernels hold parts of AssemblyScript's runtime and standard library.
  if (module.endsWith("kernels.generated.ts")) return ["node_modules/assemblyscript"];
  return module.replaceAll("\\", "/").match(/^[^?]*\/node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [];
}

function noticesOf(folder: string): Notice[] {
  const { name, version, license, author } = JSON.parse(read(folder, "package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.sort().map((file) => read(folder, file));
  if (texts.length === 0) {
    if (license !== "MIT" || !author?.name) throw new Error(`${name} is bundled, and has no licence file.`);
    texts.push(mitLicence(author.name));
  }
  return [{ title: `${name} ${version} (${license})`, text: texts.join("\n\n") }, ...(COMPILED_IN[name]?.() ?? [])];
}
