/** `npm run build`: compiles the SIMD kernels, then bundles the command and the library into `dist/`. */
import { chmod, rm, writeFile } from "node:fs/promises";
import { build } from "rolldown";
import { BUNDLE_OPTIONS } from "./bundle.js";
import { compileKernels } from "./compile-kernels.js";
import { writeDeclarations } from "./declarations.js";
import { LICENCES_FILE, licencesOf } from "./licences.js";
import { romanisationOnDemand } from "./romanisation.js";

await compileKernels();
await rm("dist", { recursive: true, force: true });

// CommonJS starts sooner than ES modules, and every dynamic import becomes a chunk that loads only when used.
const bundle = await build({
  input: { "3pro": "src/cli/main.ts", index: "src/index.ts", "chunks/worker": "src/batch/worker.ts" },
  ...BUNDLE_OPTIONS,
  plugins: [romanisationOnDemand, BUNDLE_OPTIONS.plugins],
  output: {
    dir: "dist",
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "chunks/[name].cjs",
    // Each file costs a search and a compilation, so all that a plain `detect` needs is one, and all that text adds another.
    codeSplitting: {
      groups: [
        {
          name: "detect",
          test: /(run-detect|(training|evaluation|export|report|tables).options|textgrid.(read|write)|detection.fit)\.ts$/,
        },
        { name: "text", test: /(transcript.[\w-]+|files.transcript|detection.passages|conversion)\.ts$/ },
      ],
    },
    topLevelVar: true,
    // Compressing would rewrite the library's exports into a form that `import { name }` does not find.
    minify: { compress: false, mangle: { keepNames: true }, codegen: { asciiOnly: true } },
    // `import()` would start the loader of ES modules, which takes longer than a short file.
    dynamicImportInCjs: false,
  },
});
await chmod("dist/3pro.cjs", 0o755);
await writeFile(`dist/${LICENCES_FILE}`, licencesOf([bundle]));
await writeDeclarations("dist/types/index.d.cts");
