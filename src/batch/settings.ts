/** The file in an `--out-dir` that says how its results were made. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { givenKeys } from "../common/option-table.js";
import { VERSION } from "../common/version.js";
import type { Detector } from "../detection/detector.js";
import { DETECT_OPTIONS, type DetectOptions } from "../detection/options.js";
import { SETTINGS_FILE } from "../files/names.js";
import { writeAtomically } from "../files/write.js";

/** Other runs' citations are kept, since their results may still be in the folder. */
export async function recordSettings(outDir: string, { method, citation, options }: Detector): Promise<void> {
  const path = join(outDir, SETTINGS_FILE);
  const known = citationsIn(path);
  if (known[0] === citation) return;
  const given = givenKeys(DETECT_OPTIONS, options).map((key) => [key, options[key as keyof DetectOptions]]);
  const settings = {
    citation,
    version: VERSION,
    method,
    model: options.model ?? "built-in",
    options: Object.fromEntries(given),
    earlierRuns: known.filter((earlier) => earlier !== citation),
  };
  await writeAtomically(path, `${JSON.stringify(settings, null, 2)}\n`);
}

/** The latest first. None when the file is missing or no longer ours. */
function citationsIn(path: string): unknown[] {
  try {
    const { citation, earlierRuns } = JSON.parse(readFileSync(path, "utf8"));
    return [citation, ...earlierRuns];
  } catch {
    return [];
  }
}
