/** Marked text, SSML and WebVTT. In each, the user's text stays text. */
import { xmlSafe } from "../annotation/formats/eaf/xml.js";
import { VERSION } from "../common/version.js";
import type { Line } from "./lines.js";
import type { ExportOptions } from "./options.js";

export interface Transcript {
  /** The recording's name. */
  readonly name: string;
  readonly lines: readonly Line[];
}

export interface ExportFormat {
  readonly extension: string;
  print(transcripts: readonly Transcript[], options: ExportOptions): string;
}

type Marks = readonly [open: string, close: string];

interface Markup {
  escape(text: string): string;
  readonly plain: Marks;
  /** For a tier that tells weak from strong prominence. */
  readonly levels: readonly [weak: Marks, strong: Marks];
}

/** By this, 3PRO knows a file as its own. */
const CREDIT = `Prominence marked with 3PRO ${VERSION}`;

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const escapeTags = (text: string) => xmlSafe(text).replace(/[&<>]/g, (character) => ENTITIES[character]);

const TEXT: Markup = {
  escape: (text) => text.replace(/[\\*]/g, "\\$&"),
  plain: ["*", "*"],
  levels: [
    ["*", "*"],
    ["**", "**"],
  ],
};

const SSML: Markup = {
  escape: escapeTags,
  plain: ["<emphasis>", "</emphasis>"],
  levels: [
    ['<emphasis level="moderate">', "</emphasis>"],
    ['<emphasis level="strong">', "</emphasis>"],
  ],
};

const WEBVTT: Markup = {
  escape: escapeTags,
  plain: ["<b>", "</b>"],
  levels: [
    ["<i>", "</i>"],
    ["<b>", "</b>"],
  ],
};

export const EXPORT_FORMATS: Record<NonNullable<ExportOptions["format"]>, ExportFormat> = {
  text: {
    extension: ".txt",
    print(transcripts, { output = "-", outDir }) {
      const blocks = transcripts.map(({ name, lines }) => [
        ...(transcripts.length > 1 ? [`# ${oneLine(name)}`] : []),
        ...marked(lines, TEXT).map((text, i) =>
          lines[i].speaker ? `${TEXT.escape(oneLine(lines[i].speaker))}: ${text}` : text,
        ),
      ]);
      return paragraphs([...(output === "-" && !outDir ? [] : [[`# ${CREDIT}`]]), ...blocks]);
    },
  },
  ssml: {
    extension: ".ssml",
    print: (transcripts, { language }) =>
      paragraphs([
        [
          '<?xml version="1.0" encoding="UTF-8"?>',
          `<speak version="1.1" xmlns="http://www.w3.org/2001/10/synthesis"${language ? ` xml:lang="${language}"` : ""}>`,
          `<!-- ${CREDIT} -->`,
          ...transcripts.flatMap(({ lines }) => [
            "<p>",
            ...marked(lines, SSML).map((text) => `<s>${text}</s>`),
            "</p>",
          ]),
          "</speak>",
        ],
      ]),
  },
  vtt: {
    extension: ".vtt",
    print([{ lines }]) {
      const cues = marked(lines, WEBVTT).map((text, i) => {
        const { start, end, speaker } = lines[i];
        return [
          `${timestamp(start)} --> ${timestamp(end)}`,
          speaker ? `<v ${escapeTags(oneLine(speaker))}>${text}` : text,
        ];
      });
      return paragraphs([["WEBVTT"], [`NOTE ${CREDIT}`], ...cues]);
    },
  },
};

function marked(lines: readonly Line[], { escape: escaped, plain, levels }: Markup): string[] {
  const hasLevels = lines.some(({ words }) => words.some(({ level }) => level === 1));
  return lines.map(({ words }) => {
    const texts = words.map(({ before, label, after, level }) => {
      const [open, close] = level === 0 ? ["", ""] : hasLevels ? levels[level - 1] : plain;
      return escaped(before) + open + escaped(label.trim()) + close + escaped(after);
    });
    return oneLine(texts.join(""));
  });
}

/** A line break would end a cue, and a terminal obeys other control codes. */
function oneLine(text: string): string {
  return text.replace(/[\p{Cc} \u2028\u2029]+/gu, " ").trim();
}

function paragraphs(blocks: readonly (readonly string[])[]): string {
  return blocks.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

/** As 01:02:03.456. */
function timestamp(seconds: number): string {
  const milliseconds = Math.max(0, Math.round(1000 * seconds));
  return (
    String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0") + new Date(milliseconds).toISOString().slice(13, 23)
  );
}
