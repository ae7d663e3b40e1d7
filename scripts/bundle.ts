/** Bundler settings shared by the npm package and the single executable. */
import { readFile } from "node:fs/promises";
import type { InputOptions, Plugin } from "rolldown";

const rawImports: Plugin = {
  name: "raw-imports",
  load: {
    filter: { id: /\?raw$/ },
    handler: async (id) => ({ code: await readFile(id.replace(/\?raw$/, ""), "utf8"), moduleType: "text" }),
  },
};

export const BUNDLE_OPTIONS: InputOptions = { platform: "node", plugins: [rawImports] };
