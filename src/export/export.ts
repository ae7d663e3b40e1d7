/** `3pro export`: transcripts with their prominent words marked, from results as they stand. It needs no audio. */
import { dirname, extname, join, relative } from "node:path";
import { requireReadableText } from "../annotation/encoding.js";
import { InputError, UsageError } from "../common/errors.js";
import { checkOptions } from "../common/option-table.js";
import { ignoredOptionError } from "../common/option-text.js";
import { shiftedBy } from "../common/shifted.js";
import { EXPORT } from "../files/destination.js";
import { type Failure, failureOf } from "../files/failures.js";
import { filesOf, findInputs } from "../files/inputs.js";
import { timeOriginOf } from "../files/links.js";
import { commonFolder, INFIXES, recordingNameOf, STAGE } from "../files/names.js";
import { readVersions } from "../files/source.js";
import { withTranscript } from "../files/transcript.js";
import type { Input } from "../files/types.js";
import { writeUserFile } from "../files/write.js";
import { EXPORT_FORMATS, type ExportFormat, type Transcript } from "./formats.js";
import { linesOf } from "./lines.js";
import { EXPORT_OPTIONS, type ExportOptions } from "./options.js";

export interface ExportResult {
  /** The files that were written. */
  readonly paths: readonly string[];
  /** The export itself, when the options name no file or folder for it. */
  readonly text?: string;
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
}

export async function exportResults(paths: readonly string[], options: ExportOptions): Promise<ExportResult> {
  const format = formatOf(options);
  const { output, outDir, replace } = options;
  const inputs = await findInputs(paths, { purpose: "results", outputTier: options.outputTier });
  if (format === EXPORT_FORMATS.vtt && inputs.length > 1 && !outDir) {
    throw new UsageError(
      `Subtitles belong to one recording, but there are ${inputs.length}. Name a folder with --out-dir.`,
    );
  }

  const root = commonFolder(inputs.map((input) => input.root));
  const [written, notes, failures]: [string[], string[], Failure[]] = [[], [], []];
  const write = async (path: string, from: readonly Input[], transcripts: readonly Transcript[]) => {
    await writeUserFile({ path, kind: EXPORT, replace, sources: filesOf(from) }, format.print(transcripts, options));
    if (path !== "-") written.push(path);
  };
  const transcripts: Transcript[] = [];
  for (const input of inputs) {
    try {
      const name = join(relative(root, dirname(input.path)), recordingNameOf(input.path));
      const { lines, notes: own } = await read(input, options);
      notes.push(...own.map((note) => `Note on ${input.path}: ${note}`));
      if (outDir)
        await write(join(outDir, name + INFIXES[STAGE.marked] + format.extension), [input], [{ name, lines }]);
      else transcripts.push({ name, lines });
    } catch (error) {
      failures.push(failureOf(input.path, error));
    }
  }
  if (output && transcripts.length > 0) await write(output, inputs, transcripts);
  const text = !output && transcripts.length > 0 ? format.print(transcripts, options) : undefined;
  return { paths: written, text, notes, failures };
}

function formatOf(options: ExportOptions): ExportFormat {
  checkOptions(EXPORT_OPTIONS, options);
  const { output, outDir, language } = options;
  if (output && outDir) throw new UsageError("--output contradicts --out-dir. Leave one out.");
  const byName = Object.values(EXPORT_FORMATS).find(
    ({ extension }) => extension === extname(output ?? "").toLowerCase(),
  );
  const format = options.format ? EXPORT_FORMATS[options.format] : (byName ?? EXPORT_FORMATS.text);
  if (language && format !== EXPORT_FORMATS.ssml) throw ignoredOptionError("language", "is for --format ssml");
  if (language && !/^[a-z]+(?:-[a-z\d]+)*$/i.test(language)) {
    throw new UsageError(`--language takes a tag such as en-GB, not "${language}".`);
  }
  return format;
}

/** The lines are timed on the recording's own clock, as subtitles must be. */
async function read(input: Input, options: ExportOptions) {
  const { document, notes } = await readVersions(input, options);
  if (!document) throw new InputError(input.problem ?? "It has no result yet. Run 3pro detect first.");
  requireReadableText(document);
  // The transcript only lends its punctuation, so one that cannot be read is no loss.
  const transcript = await withTranscript(input, undefined, {}).catch(() => undefined);
  const origin = input.audioStart === undefined ? timeOriginOf(document.media) : -input.audioStart;
  return { lines: linesOf(document, options, transcript?.document).map((line) => shiftedBy(line, origin)), notes };
}
