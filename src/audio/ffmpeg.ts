/** Video and rare formats, through ffmpeg where it is installed. */
import { resolve } from "node:path";
import { execa } from "execa";
import { unusable } from "./errors.js";
import { frameSizeOf, type PcmFormat, pcmDecoder } from "./pcm.js";
import type { AudioStream, Samples } from "./stream.js";

const OWN_FORMATS = "WAV, AIFF, FLAC, MP3, Ogg Vorbis or Opus";

const INSTALLERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "brew install ffmpeg",
  win32: "winget install ffmpeg",
};

/** Programs started from the macOS Finder, as Praat and ELAN are, do not have Homebrew on their PATH. */
const ENVIRONMENT =
  process.platform === "darwin" ? { PATH: `${process.env.PATH}:/opt/homebrew/bin:/usr/local/bin` } : {};

export async function openWithFfmpeg(path: string): Promise<AudioStream> {
  // The header of a Sun audio file is the simplest way to have ffmpeg state a rate and a number of channels.
  const probe = await execa("ffmpeg", [...inputArguments(path), ..."-t 0.01 -f au -".split(" ")], {
    env: ENVIRONMENT,
    encoding: "buffer",
    reject: false,
  });
  const [header, log] = [Buffer.from(probe.stdout ?? []), Buffer.from(probe.stderr ?? []).toString()];
  if (probe.failed || header.length < 24) throw unusable(path, whyUnreadable(log));

  const format: PcmFormat = {
    sampleRate: header.readUInt32BE(16),
    channelCount: header.readUInt32BE(20),
    encoding: "float32",
    bigEndian: false,
  };
  const clock = /Duration: (\d+):(\d+):([\d.]+)/.exec(log)?.slice(1) ?? [];
  const duration = clock.reduce((seconds, part) => seconds * 60 + Number(part), 0) || undefined;
  return { sampleRate: format.sampleRate, channelCount: format.channelCount, duration, blocks: blocksOf(path, format) };
}

/** The prefix and the whitelist keep a name with a colon, or a playlist, from leading anywhere but to local files. */
function inputArguments(path: string): string[] {
  return ["-nostdin", "-protocol_whitelist", "file", "-i", `file:${resolve(path)}`, "-map", "0:a:0"];
}

async function* blocksOf(path: string, format: PcmFormat): AsyncGenerator<Samples[]> {
  // Sound that starts after the picture, or drops out, is padded. Passing the picture through makes its start count.
  const sound = `-af aresample=async=1:first_pts=0 -ar ${format.sampleRate} -ac ${format.channelCount} -f f32le -`;
  const picture = "-map 0:V:0? -map 0:a:0 -c copy -f null -";
  const ffmpeg = execa("ffmpeg", ["-v", "fatal", ...inputArguments(path), ...`${sound} ${picture}`.split(" ")], {
    env: ENVIRONMENT,
    buffer: { stdout: false },
    reject: false,
  });
  try {
    const toChannels = pcmDecoder(format);
    let rest = Buffer.alloc(0);
    for await (const piece of ffmpeg.stdout) {
      const bytes = Buffer.concat([rest, piece]);
      rest = bytes.subarray(bytes.length - (bytes.length % frameSizeOf(format)));
      yield toChannels(bytes);
    }
    if ((await ffmpeg).failed)
      throw unusable(
        path,
        "was not read to its end: it is damaged, or ffmpeg was stopped. Try again, or convert it to WAV.",
      );
  } finally {
    ffmpeg.kill("SIGKILL");
  }
}

function whyUnreadable(log: string): string {
  if (!log.includes("ffmpeg version")) {
    const installer = INSTALLERS[process.platform] ?? "sudo apt install ffmpeg";
    return `is not ${OWN_FORMATS} audio that can be read directly. If it is video or another kind of audio, install ffmpeg (${installer}), or convert it to WAV.`;
  }
  if (log.includes("matches no streams")) return "has no sound track. Name the recording itself.";
  return `is not audio, or is damaged: neither 3PRO nor ffmpeg can read it. Save the recording as ${OWN_FORMATS}.`;
}
