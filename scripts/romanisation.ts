/** Node scans all of a bundle at every start, and any-ascii's table is larger than all our code. So most of it loads on demand. */
import { pathToFileURL } from "node:url";
import type { Plugin } from "rolldown";

const FILE = "romanisation.json";
/** In blocks of 256 characters: those of the alphabets, which stay in the bundle, and all of Unicode. */
const [ALPHABETS, ALL] = [0x21, 0x1100];

export const romanisationOnDemand: Plugin = {
  name: "romanisation-on-demand",
  resolveId: { filter: { id: new RegExp(`^./${FILE}$`) }, handler: (id) => ({ id, external: true }) },
  load: {
    filter: { id: /any-ascii.block\.js$/ },
    async handler(id) {
      const { default: blockAt } = await import(pathToFileURL(id).href);
      const blocks = (count: number) => JSON.stringify(Array.from({ length: count }, (_, block) => blockAt(block)));
      this.emitFile({ type: "asset", fileName: `chunks/${FILE}`, source: blocks(ALL) });
      return `const alphabets = ${blocks(ALPHABETS)};
        export default (block) => alphabets[block] ?? require("./${FILE}")[block];`;
    },
  },
};
