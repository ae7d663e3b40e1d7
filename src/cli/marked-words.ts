/** A result as people read it: one utterance a line, with the prominent words picked out. */
import type { Table } from "../files/table.js";

interface Line {
  readonly heading: string;
  readonly start: number;
  readonly words: string[];
  /** Where there are no words, the times of the prominent syllables. */
  readonly peaks: string[];
}

/** The asterisks carry the meaning, so that it survives a pipe or a screen without colour. */
export function markedWords({ rows }: Table, inColour: boolean): string[] {
  const lines = new Map<string, Line>();
  for (const [file, tier, utterance, start, , label, peak, , prominent] of rows) {
    const heading = `${file}, ${tier}`;
    const line = lines.get(`${heading} ${utterance}`) ?? { heading, start: Number(start), words: [], peaks: [] };
    lines.set(`${heading} ${utterance}`, line);
    const word = printable(String(label));
    if (word) line.words.push(prominent ? (inColour ? `\x1b[1;35m*${word}*\x1b[0m` : `*${word}*`) : word);
    else if (prominent) line.peaks.push(Number(peak).toFixed(2));
  }
  const all = [...lines.values()];
  const needsHeadings = all.some(({ heading }) => heading !== all[0].heading);
  return all.flatMap(({ heading, start, words, peaks }, i) => {
    const text = words.join(" ") || (peaks.length > 0 ? `prominent at ${peaks.join(", ")} s` : "nothing prominent");
    const line = `${start.toFixed(2).padStart(8)} s  ${text}`;
    return needsHeadings && heading !== all[i - 1]?.heading ? [printable(heading), line] : [line];
  });
}

/** Without line breaks, or control codes that a terminal would obey. */
function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ").trim();
}
