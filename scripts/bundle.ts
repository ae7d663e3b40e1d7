/** Bundler settings shared by the npm package and the single executable. */
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build, type InputOptions, type Plugin, type RolldownOutput } from "rolldown";

const rawImports: Plugin = {
  name: "raw-imports",
  load: {
    filter: { id: /\?raw$/ },
    handler: async (id) => ({ code: await readFile(id.replace(/\?raw$/, ""), "utf8"), moduleType: "text" }),
  },
};

/** The scripts that were bundled for web pages, whose libraries need their licences too. */
export const pageBundles: RolldownOutput[] = [];

const NODE_BUFFER = resolve("src/report/browser/node-buffer.ts");

/** Gives `./main.ts?script` as the text of one script for a web page, with everything that it imports. */
const browserScripts: Plugin = {
  name: "browser-scripts",
  load: {
    filter: { id: /\?script$/ },
    async handler(id) {
      const bundle = await build({
        input: id.replace(/\?script$/, ""),
        platform: "browser",
        // The page runs the annotation readers and writers, but needs neither XML streams nor compressed files.
        resolve: { alias: { "node:buffer": NODE_BUFFER, stream: false, "node:zlib": false } },
        transform: { inject: { Buffer: [NODE_BUFFER, "Buffer"] } },
        write: false,
        output: { format: "iife", minify: true, codeSplitting: false },
      });
      pageBundles.push(bundle);
      return { code: bundle.output[0].code, moduleType: "text" };
    },
  },
};

/** `import base64 from "codec.wasm?base64"`. The tests use it too. */
export const base64Imports: Plugin = {
  name: "base64-imports",
  load: {
    filter: { id: /\?base64$/ },
    handler: async (id) => ({
      code: `export default "${await readFile(id.replace(/\?base64$/, ""), "base64")}";`,
      moduleType: "js",
    }),
  },
};

export const BUNDLE_OPTIONS: InputOptions = { platform: "node", plugins: [base64Imports, rawImports, browserScripts] };
