import { extname } from "node:path";

/** The names that recordings go by, best first: when one comes in several formats, the first is analysed. */
const EXTENSIONS = [
  "wav wave bwf rf64 w64 aiff aif aifc flac sph nist au snd caf",
  "ogg oga opus mp3 mp2 m4a aac wma amr",
  "mp4 m4v mov mkv webm avi mpg mpeg mts wmv ogv 3gp",
].flatMap((group) => group.split(" "));

export function isAudioPath(path: string): boolean {
  return audioRank(path) < EXTENSIONS.length;
}

/** Lower for a format that is more faithful or easier to read. */
export function audioRank(path: string): number {
  const rank = EXTENSIONS.indexOf(extname(path).slice(1).toLowerCase());
  return rank < 0 ? EXTENSIONS.length : rank;
}
