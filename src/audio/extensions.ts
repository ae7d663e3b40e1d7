import { extname } from "node:path";

const LOSSLESS = "wav wave bwf rf64 w64 aiff aif aifc flac sph nist au snd caf".split(" ");
const LOSSY = "ogg oga opus mp3 mp2 m4a aac wma amr".split(" ");
const VIDEO = "mp4 m4v mov mkv webm avi mpg mpeg mts wmv ogv 3gp".split(" ");

/** The names that recordings go by, best first: when one comes in several formats, the first is analysed. */
const EXTENSIONS = [...LOSSLESS, ...LOSSY, ...VIDEO];

/** Whether a search takes the file for a recording, which may be a video. */
export function isAudioPath(path: string): boolean {
  return audioRank(path) < EXTENSIONS.length;
}

export function isVideoPath(path: string): boolean {
  return VIDEO.includes(EXTENSIONS[audioRank(path)]);
}

/** Lower for a format that is more faithful or easier to read. */
export function audioRank(path: string): number {
  const rank = EXTENSIONS.indexOf(extname(path).slice(1).toLowerCase());
  return rank < 0 ? EXTENSIONS.length : rank;
}
