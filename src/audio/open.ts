/** Opens a recording of any format, which is told from its content and never from its name. */
import { extname } from "node:path";
import { aiffLayout } from "./aiff.js";
import { unusable } from "./errors.js";
import { withFile } from "./file.js";
import { openPcm } from "./pcm.js";
import type { AudioStream } from "./stream.js";
import { wavLayout } from "./wav.js";

export function isAudioPath(path: string): boolean {
  return [".wav", ".aif", ".aiff", ".aifc"].includes(extname(path).toLowerCase());
}

export async function openAudio(path: string): Promise<AudioStream> {
  const layout = withFile(path, (file) => {
    const magic = file.bytesAt(0, 12).toString("latin1");
    if (/^(RIFF|RIFX|RF64|BW64)....WAVE/s.test(magic)) return wavLayout(file);
    return /^FORM....AIF[FC]/s.test(magic) ? aiffLayout(file) : undefined;
  });
  if (!layout) throw unusable(path, "is not a WAV or AIFF recording.");
  return openPcm(path, layout);
}
