/** Label files, with a start, an end and a label on each line: HTK's, WaveSurfer's, Audacity's and TIMIT's. */
import { durationOf, type Interval } from "../../../common/span.js";
import { typicalDurationOf } from "../../tier-content.js";
import { linesOf, type TranscriptReader } from "./cue.js";

const LABEL_LINE = /^(\d{1,15}(?:[.,]\d+)?)\s+(\d{1,15}(?:[.,]\d+)?)(?:\s+(.*))?$/;
/** Audacity's frequency ranges, and the heading and end mark of HTK's master label files. */
const OTHER_LINE = /^(?:\\\s.*|#!MLF!#|".*"|\.|)$/;
/** After a label, HTK may write a score and, at a word's first phone, the word. */
const SCORED = /^(\S+)\s+-?\d+\.\d+(?:\s+(\S+).*)?$/;
const HTK_UNITS_A_SECOND = 1e7;

export const read: TranscriptReader = ({ text }) => {
  const rows = linesOf(text).flatMap((line) => (OTHER_LINE.test(line) ? [] : [LABEL_LINE.exec(line)]));
  if (!rows.every((row) => row !== null) || !rows.some(([, , , label]) => /\p{L}/u.test(label ?? ""))) return undefined;
  const numberOf = (digits: string) => Number(digits.replace(",", "."));
  const items = rows.map(([, start, end, label = ""]) => ({ start: numberOf(start), end: numberOf(end), label }));
  if (items.some((item) => durationOf(item) < 0)) return undefined;
  const isInSeconds = rows.some(([, start, end]) => /\D/.test(start + end));
  const isHtk = typicalDurationOf(items) >= 0.02 * HTK_UNITS_A_SECOND;
  // Other whole numbers count samples or milliseconds, and nothing says which. The aligner needs neither.
  if (!isInSeconds && !isHtk)
    return items[0].start === 0 || items.length > 1 ? items.map(({ label }) => ({ text: label })) : undefined;
  const scale = isHtk ? HTK_UNITS_A_SECOND : 1;
  return (isHtk ? wordsOf(items) : items).map(({ start, end, label }) => ({
    text: label,
    span: { start: start / scale, end: end / scale },
  }));
};

function wordsOf(items: readonly Interval[]): Interval[] {
  const fields = items.map(({ label }) => SCORED.exec(label)?.slice(1) ?? [label]);
  if (!fields.some(([, word]) => word)) return items.map((item, i) => ({ ...item, label: fields[i][0] }));
  const words: Interval[] = [];
  items.forEach((item, i) => {
    const [phone, word] = fields[i];
    const last = words.at(-1);
    if (word || !last || /^(?:sp|sil)$/.test(phone)) words.push({ ...item, label: word ?? phone });
    else words[words.length - 1] = { ...last, end: item.end };
  });
  return words;
}
