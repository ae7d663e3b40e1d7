/** Text without times, as people and transcription services write it. */
import { linesOf, type TranscriptReader } from "./cue.js";

/** JSON, RTF, XML, and anything binary. */
const OTHER_FORMAT = /^\s*(?:\{\s*["}]|\[\s*["{]|\{\\rtf|<\?xml|WEBVTT|File type = "oo)|"segments":|\0/;
const TIME = String.raw`[[(]?\d{1,2}(?::\d\d){1,2}(?:[.,]\d{1,3})?[\])]?`;
/** Before a line, or between two sentences. Elsewhere it may be a time of day, and spoken. */
const TIME_STAMP = new RegExp(
  String.raw`^${TIME}(?:(?: ?[-–] ?|\t)${TIME})*(?::?\s+|$)|(?<=[.!?] )${TIME} (?=\p{Lu})`,
  "gu",
);
/** `Anna  0:03` on a line of its own, or `Anna (00:03):` before her words. */
const NAME_AND_TIME = new RegExp(
  String.raw`^(\p{Lu}[^\s:]{0,20}(?: [\p{Lu}\d][^\s:]{0,20}){0,2})\s+${TIME}(?::|$)`,
  "u",
);
/** The columns before the text in a table of times, as ELAN exports it. The last one before the times names the speaker. */
const COLUMNS = new RegExp(String.raw`^(?:[^\t]+\t+)??([^\t:]+)\t+(?:(?:${TIME}|\d+\.\d+)\t){2,}`);
const LINE_NUMBER = /^(\d{1,5})[.):]?(?:\s+|$)/;
/** Markdown's and other ruled headings, and CHAT's headers and dependent tiers. */
const HEADING = /^(?:#{1,6} \D|={2,}|-{3,}|@\p{Lu}|%[a-z]{3,6}:)/u;
const UNDERLINE = /^(?:={3,}|-{3,})$/;
const METADATA =
  /^(?:title|date|time|place|location|recording|recorded(?: \w+)?|file(?: ?name)?|duration|language|participants|speakers|topic|notes?|transcri\w+(?: by)?|datum|titel|ort)\s*:/i;
/** Not after an abbreviation such as Dr., and not inside brackets. */
const SENTENCE_END =
  /(?<=[^\s.]{3}[.!?…]["”’»]?)(?<!Mrs\.)\s+(?=["“«¿¡]?[\p{Lu}\p{Lo}])(?![^[(]{0,200}[\])])|(?<=[。！？।])(?![」』”])/u;

export const read: TranscriptReader = ({ text }) => {
  if (OTHER_FORMAT.test(text)) return undefined;
  // CHAT continues a line on the next after a tab.
  const lines = linesOf(/^\*\w+:\t/m.test(text) ? text.replace(/(?:\r\n?|\n)\t/g, " ") : text);
  const isUnderlined = (i: number) => UNDERLINE.test(lines[i + 1] ?? "") && !lines[i - 1] && !/[.!?]$/.test(lines[i]);
  const content = lines.filter((line, i) => line && !HEADING.test(line) && !METADATA.test(line) && !isUnderlined(i));
  return withoutLineNumbers(content)
    .map((line) => line.replace(TIME_STAMP, "").replace(COLUMNS, "$1: ").replace(NAME_AND_TIME, "$1: "))
    .flatMap((line) => line.split(SENTENCE_END))
    .map((sentence) => ({ text: sentence.trim() }));
};

function withoutLineNumbers(lines: string[]): string[] {
  const numbers = lines.flatMap((line) => LINE_NUMBER.exec(line)?.slice(1).map(Number) ?? []);
  const counting = numbers.filter((number, i) => number === numbers[i - 1] + 1).length;
  const areNumbered = counting > 0 && counting + 1 >= lines.length / 2;
  return areNumbered ? lines.map((line) => line.replace(LINE_NUMBER, "")) : lines;
}
