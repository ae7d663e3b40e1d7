/** The paths in an EAF's links to its media. */
import { basename, dirname, extname, relative, resolve, sep } from "node:path";
import type { MediaLink } from "../annotation/model.js";
import { isVideoPath } from "../audio/extensions.js";

/** `file:///D:/x.wav`, `file:/x.wav`, `file:/./x.wav`, `file://server/x.wav` and bare names all occur. */
export function pathOf(url: string): string {
  return url
    .replaceAll("\\", "/")
    .replace(/^file:(\/\/(localhost)?(?=\/))?/i, "")
    .replace(/^\/+(?=[a-z]:|\.\.?\/)/i, "");
}

export function linkedPathOf(link: MediaLink): string {
  return pathOf(link.url || (link.relativeUrl ?? ""));
}

export function fileNameOf(link: MediaLink): string {
  return basename(linkedPathOf(link));
}

export function isSound(link: MediaLink): boolean {
  return link.mimeType.startsWith("audio");
}

/** Sound comes before video, which needs ffmpeg. Otherwise the order is ELAN's, whose first file is the master. */
export function soundFirst(links: readonly MediaLink[]): MediaLink[] {
  return links.toSorted((a, b) => Number(isSound(b)) - Number(isSound(a)));
}

/** Seconds into the recording at which the annotation's clock begins. */
export function timeOriginOf(links: readonly MediaLink[]): number {
  return soundFirst(links)[0]?.timeOrigin ?? 0;
}

/** As ELAN writes it: with forward slashes, and nothing escaped. */
export function newLink(audioPath: string, eafPath: string, timeOrigin: number): MediaLink {
  const type = extname(audioPath).toLowerCase();
  return {
    url: `file:///${resolve(audioPath).replaceAll(sep, "/").replace(/^\//, "")}`,
    relativeUrl: relativeUrl(eafPath, audioPath),
    mimeType: type === ".wav" ? "audio/x-wav" : isVideoPath(audioPath) ? "video/*" : "audio/*",
    timeOrigin,
  };
}

export function relativeUrl(eafPath: string, mediaPath: string): string {
  const way = relative(dirname(eafPath), mediaPath).replaceAll(sep, "/");
  return way.startsWith("../") ? way : `./${way}`;
}
