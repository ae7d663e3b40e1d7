/** Options are declared once, in tables, from which the command line, the library and the hosts all draw. */
import { UsageError } from "./errors.js";

export type OptionSpec = { readonly help: string } & (
  | { readonly kind: "flag" }
  | {
      readonly kind: "number";
      readonly value: string;
      readonly min: number;
      readonly max: number;
      readonly integer?: true;
      readonly default?: number;
    }
  | { readonly kind: "choice"; readonly choices: readonly string[]; readonly default?: string }
  | { readonly kind: "text"; readonly value: string }
  /** Repeatable. With `choices`, also comma-separated. */
  | { readonly kind: "list"; readonly value: string; readonly choices?: readonly string[] }
);

export type OptionTable = Readonly<Record<string, OptionSpec>>;

type ValueOf<Spec extends OptionSpec> = Spec extends { kind: "flag" }
  ? boolean
  : Spec extends { kind: "number" }
    ? number
    : Spec extends { kind: "choice"; choices: readonly (infer Choice)[] }
      ? Choice
      : Spec extends { kind: "list"; choices: readonly (infer Choice)[] }
        ? readonly Choice[]
        : Spec extends { kind: "list" }
          ? readonly string[]
          : string;

/** What the user gave. An option left out stays undefined, so that one that would be ignored can be refused. */
export type OptionValues<Table extends OptionTable> = { readonly [Key in keyof Table]?: ValueOf<Table[Key]> };

/** `pitchFloor` as `--pitch-floor`. */
export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** The keys of the table for which a value is given. */
export function givenKeys(table: OptionTable, values: object): string[] {
  return Object.entries(values)
    .filter(([key, value]) => key in table && value !== undefined && value !== false)
    .map(([key]) => key);
}

/** Throws a UsageError for the first value that its option does not accept. */
export function checkOptions(table: OptionTable, values: object): void {
  for (const [key, value] of Object.entries(values)) {
    const wanted = key in table && value !== undefined ? complaint(table[key], value) : undefined;
    if (wanted) throw new UsageError(`${flagOf(key)} takes ${wanted}, not "${value}".`);
  }
}

/** The value of an option that was typed as text. Whatever does not parse is left for `checkOptions` to refuse. */
export function parseOption(spec: OptionSpec, text: string): unknown {
  if (spec.kind === "number") return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
  if (spec.kind === "list") return spec.choices ? text.split(",").map((item) => item.trim().toLowerCase()) : [text];
  if (spec.kind === "flag") return ["1", "yes", "true"].includes(text.toLowerCase());
  return spec.kind === "choice" ? text.toLowerCase() : text;
}

function complaint(spec: OptionSpec, value: unknown): string | undefined {
  switch (spec.kind) {
    case "flag":
      return typeof value === "boolean" ? undefined : "true or false";
    case "number": {
      const fits = typeof value === "number" && value >= spec.min && value <= spec.max;
      if (fits && (!spec.integer || Number.isInteger(value))) return undefined;
      return `a ${spec.integer ? "whole " : ""}number from ${spec.min} to ${spec.max}`;
    }
    case "choice":
      return spec.choices.includes(value as string) ? undefined : `one of ${spec.choices.join(", ")}`;
    case "text":
      return typeof value === "string" && value !== "" ? undefined : `a ${spec.value.toLowerCase()}`;
    case "list": {
      const accepts = (item: unknown) => typeof item === "string" && (spec.choices?.includes(item) ?? true);
      if (Array.isArray(value) && value.length > 0 && value.every(accepts)) return undefined;
      return spec.choices ? `any of ${spec.choices.join(", ")}` : "a list of names";
    }
  }
}
