/** The objects that the plugin has saved, as a source for detection. */
import { readFileSync } from "node:fs";
import { readAnnotation } from "../../annotation/document.js";
import type { AnnotationDocument } from "../../annotation/model.js";
import { openAudio } from "../../audio/open.js";
import type { Span } from "../../common/span.js";
import type { Source } from "../../detection/types.js";
import type { Job, Request } from "./request.js";

/** A LongSound whose file we cannot read, or not on Praat's clock. The plugin then saves a copy. */
export class UnreadableLongSound extends Error {}

export async function gridOf({ request, file }: Job): Promise<AnnotationDocument | undefined> {
  return request.number("grid") ? readAnnotation(readFileSync(file("sound.TextGrid")), "textgrid") : undefined;
}

export async function sourceOf(job: Job): Promise<Source> {
  const { request, file } = job;
  return {
    openAudio: async () => openAudio(await audioPathOf(job)),
    // A Sound that starts at 0 may come from a file that has forgotten its start, which the TextGrid can still tell.
    audioStart: request.number("soundStart") || undefined,
    document: await gridOf(job),
    pitch: request.number("pitch")
      ? (await import("../../annotation/formats/praat/pitch.js")).readPitch(readFileSync(file("sound.Pitch")))
      : undefined,
  };
}

export function soundSpanOf(request: Request): Span {
  return { start: request.number("soundStart"), end: request.number("soundEnd") };
}

/** A LongSound's own file, or the copy that Praat saved. */
export async function audioPathOf({ request, file }: Job): Promise<string> {
  const path = request.text("longSoundFile");
  if (!path) return file("sound.wav");
  // Decoders of MP3 disagree on its padding, and the TextGrid was made with Praat's.
  const stream = /\.mp3$/i.test(path) ? undefined : await openAudio(path).catch(() => undefined);
  if (!stream) throw new UnreadableLongSound();
  // Leaving early releases the file.
  for await (const _ of stream.blocks) break;
  return path;
}
