/** The file in an `--out-dir` that says how its results were made. */
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../common/errors.js";
import { givenKeys } from "../common/option-table.js";
import { VERSION } from "../common/version.js";
import type { Detector } from "../detection/detector.js";
import { DETECT_OPTIONS, type DetectOptions } from "../detection/options.js";
import { checkDestination, type Destination, type FileKind, redoIfChanged } from "./destination.js";
import { SETTINGS_FILE } from "./names.js";
import { writeUserFile } from "./write.js";

/** Each lost attempt is another run's success, so this many runs with different settings may share a folder at once. */
const ATTEMPTS = 100;

const SETTINGS: FileKind = {
  noun: "a record of settings",
  isOurs: (beginning) => /^\s*\{\s*"citation":\s*"3PRO /.test(beginning),
};

export function settingsDestination(outDir: string, replace?: boolean): Destination {
  return { path: join(outDir, SETTINGS_FILE), kind: SETTINGS, replace };
}

/** Other runs' citations are kept, since their results may still be in the folder. */
export function recordSettings(destination: Destination, { method, citation, options }: Detector): Promise<void> {
  const { path } = destination;
  const model = options.model && basename(options.model);
  const given = givenKeys(DETECT_OPTIONS, options).map((key) => [key, options[key as keyof DetectOptions]]);
  return redoIfChanged(ATTEMPTS, async () => {
    const readAs = existsSync(path) ? readFileSync(path) : undefined;
    checkDestination(destination);
    const known = citationsIn(readAs);
    if (known[0] === citation) return;
    const settings = {
      citation,
      version: VERSION,
      method,
      model: model ?? "built-in",
      options: { ...Object.fromEntries(given), model },
      earlierRuns: known.filter((earlier) => earlier !== citation),
    };
    await writeUserFile({ path, readAs }, `${JSON.stringify(settings, null, 2)}\n`);
  });
}

/** Those of the latest run, with the model's name in place of its path. */
export function recordedOptions(outDir: string): DetectOptions {
  const { path } = settingsDestination(outDir);
  try {
    return { ...JSON.parse(readFileSync(path, "utf8")).options };
  } catch {
    throw new InputError(
      `${path} cannot be read. Give the options that the results were made with, such as --method plus.`,
    );
  }
}

/** The latest first. None when the file is missing or damaged. */
function citationsIn(bytes: Buffer | undefined): unknown[] {
  try {
    const { citation, earlierRuns } = JSON.parse(String(bytes));
    return [citation, ...earlierRuns];
  } catch {
    return [];
  }
}
