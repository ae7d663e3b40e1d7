/** SubRip and WebVTT, and the `[00:01.000 --> 00:02.000] text` that Whisper prints. */

import { InputError } from "../../../common/errors.js";
import { rounded } from "../../../common/rounding.js";
import { type Cue, linesOf, type TranscriptReader } from "./cue.js";

const TIME = String.raw`((?:\d{1,4}:){1,2}\d{1,2}(?:[.,]\d{1,9})?)`;
const TIMING = new RegExp(String.raw`^\[?${TIME} ?--?> ?${TIME}(?:\](.*))?`);
const VOICE = /<v(?:\.[^\s>]{1,80})? ([^>]{1,80})>/;
/** Styles, inline times and ruby text. Other angle brackets, such as `<laughs>`, are the transcriber's. */
const TAG =
  /<rt>[^<]*<\/rt>|<\/?(?:[bciuv]|font|lang|ruby|span)(?:[ .][^<>]{0,200})?>|<[\d:.]{5,13}>|\{\\[^{}]{0,200}\}/gi;
const ENTITIES: Readonly<Record<string, string | undefined>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
  lrm: "",
  rlm: "",
};

export const read: TranscriptReader = ({ text }) => {
  const lines = linesOf(text).map((line) => line.replace(/\s+/g, " "));
  const timings = lines.map((line) => TIMING.exec(line));
  if (!timings.some(Boolean)) return undefined;
  const isWebVtt = lines.find(Boolean)?.startsWith("WEBVTT");
  const cues: Cue[] = [];
  let current: Pick<Cue, "span" | "speaker"> | undefined;
  lines.forEach((line, i) => {
    const timing = timings[i];
    const opensBlock = !lines[i - 1];
    if (timing) current = { span: { start: secondsOf(timing[1]), end: secondsOf(timing[2]) } };
    else if (line.includes("-->") && /^\d+:/.test(line)) {
      throw new InputError(`Line ${i + 1}: the times cannot be read. Write them as 00:01:02,500 --> 00:01:04,000.`);
    } else if (isWebVtt && opensBlock && /^(?:NOTE|STYLE|REGION)(?: |$)/.test(line)) current = undefined;
    // Blank lines are no guide: editors double them, and scripts leave them out.
    const isIdentifier = /^\d+$/.test(line)
      ? timings[i + 1] || (opensBlock && !lines[i + 1] && timings[i + 2])
      : isWebVtt && opensBlock && timings[i + 1];
    const content = timing ? (timing[3] ?? "") : isIdentifier ? "" : line;
    if (!current || !content) return;
    current = { ...current, speaker: VOICE.exec(content)?.[1].trim() ?? current.speaker };
    cues.push({ ...current, text: unescaped(content.replace(TAG, "")).trim() });
  });
  return withoutRollUp(cues.filter((cue) => cue.text));
};

function secondsOf(time: string): number {
  const seconds = time.split(":").reduce((sum, part) => 60 * sum + Number(part.replace(",", ".")), 0);
  return rounded(seconds, 3);
}

function unescaped(text: string): string {
  return text.replace(/&(?:([a-z]{2,4})|#(\d{1,5}|x[\da-f]{1,4}));/g, (entity, name, code) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? entity),
  );
}

/** Automatic captions show each line again while the next one is spoken. */
function withoutRollUp(cues: Cue[]): Cue[] {
  const fresh = cues.filter(({ text }, i) => text !== cues[i - 1]?.text);
  const sharesCue = cues.some(({ span }, i) => span === cues[i - 1]?.span);
  return sharesCue && fresh.length < 0.7 * cues.length ? fresh : cues;
}
