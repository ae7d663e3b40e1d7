/** Options in messages and citations. */
import { UsageError } from "./errors.js";
import { flagOf, givenKeys, type OptionTable } from "./option-table.js";

/** `reason` continues a sentence that begins with the option's flag. */
export function ignoredOptionError(key: string, reason: string): UsageError {
  return new UsageError(`${flagOf(key)} ${reason}, so it would be ignored here. Leave it out.`);
}

/** As in `min-pause 0.3, focus`. */
export function settingsText(settings: readonly (readonly [key: string, value: unknown])[]): string {
  return settings.map(([key, value]) => flagOf(key).slice(2) + (value === true ? "" : ` ${value}`)).join(", ");
}

/** The given options of a table. It names no folder, so that it can be shared. */
export function citedSettings(table: OptionTable, options: Readonly<Record<string, unknown>>): string {
  return settingsText(
    givenKeys(table, options).map((key) => {
      const spec = table[key];
      const takes = spec.kind === "text" && spec.value;
      if (takes === "DIR") return [key, true];
      return [key, takes === "FILE" ? String(options[key]).replace(/^.*[/\\]/s, "") : options[key]];
    }),
  );
}
