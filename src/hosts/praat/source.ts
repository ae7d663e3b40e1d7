/** The objects that the plugin has saved, as a source for detection. */
import { readFileSync } from "node:fs";
import { readAnnotation } from "../../annotation/document.js";
import type { AnnotationDocument } from "../../annotation/model.js";
import { openAudio } from "../../audio/open.js";
import type { Source } from "../../detection/types.js";
import type { Job } from "./request.js";

/** A LongSound whose file we cannot read, or not on Praat's clock. The plugin then saves a copy. */
export class UnreadableLongSound extends Error {}

export async function gridOf({ request, file }: Job): Promise<AnnotationDocument | undefined> {
  return request.number("grid") ? readAnnotation(readFileSync(file("TextGrid")), "textgrid") : undefined;
}

export async function sourceOf(job: Job): Promise<Source> {
  const { request, file } = job;
  const longSound = request.text("longSoundFile");
  return {
    openAudio: () => (longSound ? openLongSound(longSound) : openAudio(file("sound.wav"))),
    // A Sound that starts at 0 may come from a file that has forgotten its start, which the TextGrid can still tell.
    audioStart: request.number("soundStart") || undefined,
    document: await gridOf(job),
    pitch: request.number("pitch")
      ? (await import("../../annotation/formats/praat/pitch.js")).readPitch(readFileSync(file("Pitch")))
      : undefined,
  };
}

async function openLongSound(path: string) {
  // Decoders of MP3 disagree on its padding, and the TextGrid was made with Praat's.
  const stream = /\.mp3$/i.test(path) ? undefined : await openAudio(path).catch(() => undefined);
  if (!stream) throw new UnreadableLongSound();
  return stream;
}
