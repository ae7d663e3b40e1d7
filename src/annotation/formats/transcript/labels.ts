/** Label files, with times and a label on each line: HTK's, WaveSurfer's, Audacity's, ESPS's and TIMIT's. */
import { InputError } from "../../../common/errors.js";
import { durationOf, type Interval } from "../../../common/span.js";
import { typicalDurationOf } from "../../tier-content.js";
import { linesOf, type TranscriptReader } from "./cue.js";

const NUMBER = String.raw`"?(\d{1,15}(?:[.,]\d+)?(?:e[-+]?\d\d?)?)"?`;
const LABEL_LINE = new RegExp(String.raw`^${NUMBER}(?:\s+|[;,])${NUMBER}(?:(?:\s+|[;,])(.*))?$`, "i");
/** Audacity's frequency ranges, and the marks of HTK's master label files. */
const OTHER_LINE = /^(?:\\\s.*|#!MLF!#|"[^"]*"|[.;,]*)$/;
/** After a label, HTK may write a score and, at a word's first phone, the word. */
const SCORED = /^(\S+)\s+-?\d+\.\d+(?:\s+(\S+).*)?$/;
const HTK_UNITS_A_SECOND = 1e7;

export const read: TranscriptReader = ({ text }) => {
  const lines = linesOf(text);
  const matches = lines.map((line) => LABEL_LINE.exec(line));
  const rows = matches.filter((match) => match !== null);
  const headingLength = matches.findIndex(Boolean);
  const others = lines.flatMap((line, i) => (matches[i] || OTHER_LINE.test(line) ? [] : i));
  if (
    (rows.length <= others.length && !lines.includes("#")) ||
    !rows.some(([, , , label]) => /\p{L}/u.test(label ?? ""))
  )
    return undefined;
  const numberOf = (digits = "0") => Number(digits.replace(",", "."));
  // After a heading that ends with #, ESPS and Festival give each label's end and a colour.
  const isEsps = lines[headingLength - 1] === "#";
  const items = rows.map(([, first, second, label = ""], i) => ({
    start: numberOf(isEsps ? rows[i - 1]?.[1] : first),
    end: numberOf(isEsps ? first : second),
    label,
  }));
  const isHtk = typicalDurationOf(items) >= 0.02 * HTK_UNITS_A_SECOND;
  if (!isHtk && !rows.some(([, start, end]) => /\D/.test(start + end))) {
    // Other whole numbers count samples or milliseconds, and nothing says which. The aligner needs neither.
    const areTimes = items.every((item, i) => durationOf(item) > 20 && !(item.start < items[i - 1]?.start));
    return areTimes ? items.map(({ label }) => ({ text: label })) : undefined;
  }
  const stray =
    others.find((i) => i > headingLength || /\d[.,]\d+[\t;,]/.test(lines[i])) ??
    matches.indexOf(rows[items.findIndex((item) => durationOf(item) < 0)]);
  if (stray >= 0) throw new InputError(`Line ${stray + 1}: a start, a later end and a label are expected. Correct it.`);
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
