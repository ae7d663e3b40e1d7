/** Lines of the Praat script that carries a result into Praat. */

export type Script = string[];

type Argument = string | number | boolean;

/** A call of a menu command or function. Texts stay texts, whatever they hold. */
export function call(command: string, ...args: Argument[]): string {
  return args.length === 0 ? command : `${command}: ${args.map(literalOf).join(", ")}`;
}

function literalOf(value: Argument): string {
  if (typeof value !== "string") return String(Number(value));
  // Even inside a string, Praat replaces 'name' by a variable's value, and a line break ends the command.
  const spelledOut = (character: string) => `" + unicode$ (${character.codePointAt(0)}) + "`;
  return `"${value.replaceAll('"', '""').replace(/['“”\p{Cc}\u2028\u2029]/gu, spelledOut)}"`;
}

/** With a byte-order mark, Praat reads UTF-16 whatever the user's text preferences are. */
export function encodeForPraat(text: string): Uint8Array {
  return Buffer.from(`\ufeff${text}`, "utf16le");
}
