/** The options of a report, carried by its corrections to where a result has yet to be made. */
import { basename } from "node:path";
import { InputError } from "../../common/errors.js";
import { flagOf, givenKeys, type OptionTable } from "../../common/option-table.js";
import { DETECT_OPTIONS, type DetectOptions } from "../../detection/options.js";
import { INPUT_OPTIONS } from "../../files/options.js";
import type { ApplyOptions } from "../options.js";
import type { CorrectionsFile } from "./file.js";

type Settings = CorrectionsFile["settings"];

const OPTIONS: OptionTable = { ...DETECT_OPTIONS, ...INPUT_OPTIONS };

function placeholderOf(key: string): string | undefined {
  const spec = OPTIONS[key];
  return spec.kind === "text" ? spec.value : undefined;
}

export function carriedSettings(options: Settings): Settings {
  const keys = givenKeys(OPTIONS, options).filter((key) => placeholderOf(key) !== "DIR");
  return Object.fromEntries(
    keys.map((key) => [key, placeholderOf(key) === "FILE" ? basename(String(options[key])) : options[key]]),
  );
}

/** Corrections may come from anyone, so they choose no file to read or to write: the user names those again. */
export function optionsFrom(settings: Settings, given: ApplyOptions): DetectOptions & ApplyOptions {
  const keys = givenKeys(OPTIONS, settings).filter((key) => placeholderOf(key) !== "DIR");
  const missing = keys.find((key) => placeholderOf(key) === "FILE" && !(key in given));
  if (missing) {
    throw new InputError(
      `It has no result yet, and the page was made with ${flagOf(missing)} ${settings[missing]}. Give that too.`,
    );
  }
  return { ...Object.fromEntries(keys.map((key) => [key, settings[key]])), ...given };
}
