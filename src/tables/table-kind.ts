/** Knowing 3PRO's own tables by their columns. One to which the user added a column is theirs. */
import type { FileKind } from "../files/destination.js";
import { columnsIn } from "../files/table.js";
import { isUnitColumn } from "./unit-table.js";

const UNITS = "file,tier,utterance,start,end,label,peak,";
const UNIT_FEATURES = "file,tier,utterance,start,end,label,word,";
const FRAMES = "time,f0,energy,tilt,surprisal";

export const TABLE: FileKind = {
  noun: "a table",
  isOurs(beginning) {
    const columns = columnsIn(beginning);
    const header = columns?.join(",");
    if (!columns || header === FRAMES || header?.startsWith(UNIT_FEATURES)) return true;
    return Boolean(header?.startsWith(UNITS)) && columns.every(isUnitColumn);
  },
};

/** Shards that were given one name for their tables would otherwise each replace the other's rows. */
export function tableOfShard(files: readonly string[]): FileKind {
  return {
    noun: "this shard's table",
    isOurs(beginning) {
      const [, firstRow = ""] = beginning.split("\n", 2);
      const isOurRow = (file: string) => [file, JSON.stringify(file)].some((text) => firstRow.includes(text));
      return TABLE.isOurs(beginning) && (firstRow.length <= 1 || files.some(isOurRow));
    },
  };
}
