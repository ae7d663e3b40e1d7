/** Opens a recording of any format, which is told from its content. A codec loads only when a file needs it. */
import { aiffLayout } from "./aiff.js";
import { type OpenFile, withFile } from "./file.js";
import { id3Length } from "./id3.js";
import { checkFileSize, withinLimits } from "./limits.js";
import { openPcm, type PcmLayout } from "./pcm.js";
import type { AudioStream } from "./stream.js";
import { wavLayout } from "./wav.js";

/** Gives undefined for a variant that is left to ffmpeg. `start` is past any ID3 tag. */
type Reader = (path: string, start: number) => AudioStream | undefined | Promise<AudioStream | undefined>;

/** By the first bytes. MP3 has no signature, so it is tried last. */
const READERS: readonly (readonly [RegExp, Reader])[] = [
  [/^(RIFF|RIFX|RF64|BW64)....WAVE/s, uncompressed(wavLayout)],
  [/^FORM....AIF[FC]/s, uncompressed(aiffLayout)],
  [/^fLaC/, async (path, start) => (await import("./flac.js")).openFlac(path, start)],
  [/^OggS/, async (path, start) => (await import("./ogg/open.js")).openOgg(path, start)],
  [/^/, async (path, start) => (await import("./mp3/open.js")).openMp3(path, start)],
];

export async function openAudio(path: string): Promise<AudioStream> {
  const { start, signature } = withFile(path, (file) => {
    checkFileSize(file);
    const head = file.bytesAt(0, 12);
    const start = id3Length(head);
    return { start, signature: (start > 0 ? file.bytesAt(start, 12) : head).toString("latin1") };
  });
  const stream = await READERS.find(([pattern]) => pattern.test(signature))?.[1](path, start);
  return withinLimits(path, stream ? { ...stream, path } : await (await import("./ffmpeg.js")).openWithFfmpeg(path));
}

function uncompressed(layoutOf: (file: OpenFile) => PcmLayout | undefined): Reader {
  return (path, start) => {
    const layout = start === 0 ? withFile(path, layoutOf) : undefined;
    return layout && openPcm(path, layout);
  };
}
