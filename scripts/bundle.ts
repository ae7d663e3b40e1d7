/** Bundler settings shared by the npm package and the single executable. */
import { readFile } from "node:fs/promises";
import { build, type InputOptions, type Plugin } from "rolldown";

const rawImports: Plugin = {
  name: "raw-imports",
  load: {
    filter: { id: /\?raw$/ },
    handler: async (id) => ({ code: await readFile(id.replace(/\?raw$/, ""), "utf8"), moduleType: "text" }),
  },
};

/** Gives `./main.ts?script` as the text of one script for a web page, with everything that it imports. */
const browserScripts: Plugin = {
  name: "browser-scripts",
  load: {
    filter: { id: /\?script$/ },
    async handler(id) {
      const { output } = await build({
        input: id.replace(/\?script$/, ""),
        platform: "browser",
        write: false,
        output: { format: "iife", minify: true },
      });
      return { code: output[0].code, moduleType: "text" };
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
