/** From the fields of the plugin's forms to the options that every interface shares. */
import { homedir } from "node:os";
import { isAbsolute, resolve } from "node:path";
import { UsageError } from "../../common/errors.js";
import { checkOptions, flagOf, type OptionTable, type OptionValues, parseOption } from "../../common/option-table.js";
import { DETECT_OPTIONS, type DetectOptions } from "../../detection/options.js";
import { DEFAULT_TIER_NAME, OUTPUT_OPTIONS } from "../../detection/outputs.js";
import type { Request } from "./request.js";

/** The options in a request. "Other options" may name any in `table`, and wins over the other fields. */
export function optionsOf<Table extends OptionTable>(
  request: Request,
  table: Table,
): DetectOptions & OptionValues<Table> {
  const [method, mark, tier] = [request.text("method"), request.text("mark"), request.field("tier")];
  const model = request.field("modelFile");
  if (method === "trained model" && !model) throw new UsageError('Give the model\'s full path under "Model file".');
  const [threshold, newTier] = [request.field("threshold"), request.field("newTier")];
  const other = typedOptions(request, table);
  const fields: DetectOptions = {
    method: method === "3PRO" ? "3pro" : undefined,
    model: model && fullPath(model, "the model"),
    tier: tier ? [tier] : undefined,
    levels: mark === "strong and weak" ? 3 : undefined,
    focus: mark === "focus",
    // A field always has a value, so the threshold counts only when it was changed and has a part to play.
    threshold:
      threshold && Number(threshold) !== DETECT_OPTIONS.threshold.default && method !== "3PRO" && mark !== "focus"
        ? Number(threshold)
        : undefined,
    outputTier: newTier === DEFAULT_TIER_NAME ? undefined : newTier,
    ...Object.fromEntries(Object.keys(OUTPUT_OPTIONS).map((output) => [output, request.number(output) === 1])),
  };
  const options = { ...fields, ...other } as DetectOptions & OptionValues<Table>;
  checkOptions(table, options);
  return options;
}

/** For a command that follows a detection: those typed under "Options", else the `earlier` ones, else the dialog's last. */
export function laterOptionsOf(request: Request, earlier?: DetectOptions): DetectOptions {
  if (request.has("options")) return typedOptions(request, DETECT_OPTIONS, "options");
  return earlier ?? optionsOf(request, DETECT_OPTIONS);
}

/** A field in the command line's spelling. A value runs up to the next option, so spaces need no quotes. */
export function typedOptions<Table extends OptionTable>(
  request: Request,
  table: Table,
  field = "otherOptions",
): OptionValues<Table> {
  const options: Record<string, unknown> = {};
  const [text = "", folder] = [request.field(field), request.field("folder")];
  for (const part of text.split(/\s+(?=--)/).filter(Boolean)) {
    const [, flag, value] = /^([^\s=]*)[\s=]*(.*)$/s.exec(part) ?? [];
    const key = Object.keys(table).find((known) => flagOf(known) === flag);
    if (!key) {
      const known = Object.keys(table).map(flagOf).join(", ");
      throw new UsageError(`"${flag}" is not an option here. Choose among ${known}.`);
    }
    const spec = table[key];
    const unquoted = value.replace(/^(["'])(.*)\1$/s, "$2");
    const isPath = "value" in spec && ["FILE", "DIR"].includes(spec.value);
    const parsed = parseOption(
      spec,
      isPath ? fullPath(unquoted, flag, folder) : spec.kind === "flag" ? value || "yes" : unquoted,
    );
    const earlier = options[key];
    options[key] = Array.isArray(earlier) ? earlier.concat(parsed) : parsed;
  }
  return options as OptionValues<Table>;
}

/** We run in the plugin's folder, so a relative path has a meaning only beside a `folder` that the user chose. */
export function fullPath(typed: string, what: string, folder?: string): string {
  const path = typed.replace(/^~(?=$|[/\\])/, () => homedir());
  if (folder) return resolve(fullPath(folder, "the folder"), path);
  if (!isAbsolute(path))
    throw new UsageError(`Give the full path of ${what} "${typed}", starting from the top folder.`);
  return path;
}
