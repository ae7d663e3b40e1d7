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

const PREFACE = `3PRO's built-in models hold numbers fitted to speech, and none of its audio, transcripts or labels.

The aligner, the networks and the phrase boundaries were fitted to:
- Mozilla Common Voice 6.1 (Ardila et al. 2020), as sampled by Omnilingo. CC0 1.0.
- LibriSpeech test-clean (Panayotov, Chen, Povey and Khudanpur 2015). CC BY 4.0,
  https://creativecommons.org/licenses/by/4.0/

The prominence models were fitted to the labels of these sets, and the aligner was developed with their word times:
- The Berlin Database of Emotional Speech (Burkhardt et al. 2005). Its audio is CC0.
- The answer keys of the ToDI course (Gussenhoven and colleagues). No licence is stated.
- Rhapsodie (Lacheret et al. 2014). CC BY-NC-SA 3.0.
- The demonstration files of emuR, AuToBI and PoLaR-BEAR. GPL, Apache and no stated licence.
- The ToBI labels in Tonhauser's factive-presupposition-prosody repository. No licence is stated.
- Expresso (Meta). CC BY-NC 4.0.
- The Intonational Bestiary (Goodhue, Harrison, Su and Wagner 2016). CC BY-NC 4.0.
- The questions of Tonhauser, de Marneffe, Speer and Stevens 2019. No licence is stated.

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
