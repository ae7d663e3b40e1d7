/** Praat's backslash trigraphs, in which older files spell what ASCII lacks: it shows `\sw` as ə. */
import CHARACTERS from "./trigraphs.json" with { type: "json" };

export function withoutTrigraphs(label: string): string {
  const characters: Record<string, string | undefined> = CHARACTERS;
  return label.replace(/\\([^\\]{2})/g, (trigraph, code) => characters[code] ?? trigraph);
}
