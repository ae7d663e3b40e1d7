/** A transcript that lies beside a recording is used, or a note says why not. */
import { basename, extname } from "node:path";
import type { AnnotationDocument } from "../annotation/model.js";
import { findSpeakers, type SpeakerOptions } from "../annotation/speakers.js";
import { NotATranscriptError, readTranscript } from "../annotation/transcripts.js";
import { InputError } from "../common/errors.js";
import { EXPORT, isOfKind } from "./destination.js";
import { readUserFile } from "./read.js";
import type { Input } from "./types.js";
import { shiftedTiers } from "./versions.js";

/** The annotation, if it has text of its own. Otherwise the best transcript, with the annotation's tiers. */
export async function withTranscript(
  input: Input,
  annotation: AnnotationDocument | undefined,
  options: SpeakerOptions,
): Promise<{ document?: AnnotationDocument; transcriptPath?: string; notes: string[] }> {
  const { transcriptPath, foundTranscripts = [], audioStart = 0 } = input;
  const found = foundTranscripts.filter((path) => !isOfKind(path, EXPORT));
  // The notes give no names, so that those of a whole corpus come to one line.
  const passedOver = (paths: readonly string[], reason: string) =>
    paths.map((path) => `Its ${extname(path)} file is not used, as ${reason}.`);

  const [speaker] = annotation ? findSpeakers(annotation, options) : [];
  if (speaker && transcriptPath) {
    throw new InputError(
      `Its text is in tier "${speaker.tier.name}". To use --transcript instead, name the recording alone.`,
    );
  }
  if (speaker) return { document: annotation, notes: passedOver(found, "the annotation has the text") };

  const notes: string[] = [];
  const candidates = transcriptPath ? [transcriptPath] : found;
  for (const [index, path] of candidates.entries()) {
    try {
      const transcript = await readTranscript(readUserFile(path));
      notes.push(
        ...passedOver(candidates.slice(index + 1), `its ${extname(path)} file is. --transcript names another`),
      );
      if (!annotation) return { document: transcript, transcriptPath: path, notes };
      const tiers = transcript.tiers.flatMap((tier) => shiftedTiers([tier], tier.untimed ? 0 : audioStart));
      return { document: { ...annotation, tiers: [...annotation.tiers, ...tiers] }, transcriptPath: path, notes };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (transcriptPath || !(error instanceof NotATranscriptError))
        throw new InputError(`In ${basename(path)}: ${error.message}`);
      notes.push(`Its ${extname(path)} file is not used. ${error.message}`);
    }
  }
  return { document: annotation, notes };
}
