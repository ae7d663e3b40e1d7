import { type Command, Option } from "commander";
import { checkOptions, flagOf, type OptionSpec, type OptionTable, parseOption } from "../common/option-table.js";

/** Declares a table's options on a command, under an optional heading. Defaults are shown but never filled in. */
export function addOptions(command: Command, table: OptionTable, heading?: string): Command {
  for (const [key, spec] of Object.entries(table)) {
    const option = new Option(flagOf(key) + placeholderOf(spec), helpOf(spec));
    if (heading) option.helpGroup(heading);
    if (spec.kind !== "flag") {
      option.argParser((text, earlier: unknown) => {
        const value = parseOption(spec, text);
        checkOptions(table, { [key]: value });
        return Array.isArray(earlier) ? earlier.concat(value) : value;
      });
    }
    command.addOption(option);
  }
  return command;
}

function placeholderOf(spec: OptionSpec): string {
  if (spec.kind === "flag") return "";
  if (spec.kind === "choice") return spec.choices.length > 3 ? " <NAME>" : ` <${spec.choices.join("|")}>`;
  return ` <${spec.value}>`;
}

function helpOf(spec: OptionSpec): string {
  const choices = spec.kind === "choice" && spec.choices.length > 3 ? `${spec.choices.join(", ")}: ` : "";
  return choices + spec.help + ("default" in spec ? ` (default: ${spec.default})` : "");
}
