/** Finding the recording that a TextGrid or an EAF belongs to. */

import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { annotationFormatOf, readMediaLinks } from "../annotation/document.js";
import type { MediaLink } from "../annotation/model.js";
import { audioRank, isAudioPath, isVideoPath } from "../audio/extensions.js";
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import type { Folders } from "./folders.js";
import { folded, recordingNameOf, stemOf, withoutToolSuffix } from "./names.js";
import { readUserFile } from "./read.js";

export interface Media {
  readonly audioPath: string;
  /** Minus an EAF's TIME_ORIGIN. */
  readonly audioStart?: number;
  /** An EAF's further sound files, which may be the speakers' own microphones. */
  readonly otherAudio?: readonly { readonly path: string; readonly audioStart: number }[];
  /** Where an EAF's media files are, by their URLs. They are no inputs of their own. */
  readonly linkedFiles?: Readonly<Record<string, string | undefined>>;
  readonly notes?: readonly string[];
}

export class MediaFinder {
  readonly #folders: Folders;
  readonly #audioDir: string | undefined;
  readonly #inAudioDir: ReadonlyMap<string, readonly string[]>;

  constructor(folders: Folders, audioDir?: string) {
    this.#folders = folders;
    this.#audioDir = audioDir;
    const files = audioDir ? folders.search(audioDir).files.filter(isAudioPath) : [];
    this.#inAudioDir = groupBy(files, (file) => folded(stemOf(file)));
  }

  /** `root` is the folder in which the annotation was found, and `given` a recording that the user named for it. */
  async mediaOf(annotation: string, root: string, given?: string): Promise<Media> {
    const name = recordingNameOf(annotation);
    const isEaf = annotationFormatOf(annotation) === "eaf";
    // Sound comes before video, which needs ffmpeg. Otherwise the order is ELAN's, whose first file is the master.
    const links = (isEaf ? [...(await readMediaLinks(readUserFile(annotation)))] : []).sort(
      (a, b) => Number(isSound(b)) - Number(isSound(a)),
    );
    const found = links.map((link) => this.#linked(link, annotation));

    let audioPath = given;
    for (const [index, link] of links.entries()) {
      const linkedName = stemOf(fileNameOf(link));
      audioPath ??=
        this.#apart(linkedName, annotation, root) ??
        this.#soundOf(found[index]) ??
        this.#beside(linkedName, annotation);
    }
    const byName = (wanted: string) => this.#apart(wanted, annotation, root) ?? this.#beside(wanted, annotation);
    audioPath ??= byName(name) ?? byName(withoutToolSuffix(name));
    if (!audioPath) throw this.#notFound(withoutToolSuffix(name), links);
    if (links.length === 0) return { audioPath };

    const link = linkTo(audioPath, links, found);
    const others = given ? [] : otherSounds(links, link);
    const otherAudio = others.map((other) => {
      const linkedName = stemOf(fileNameOf(other));
      const path = this.#apart(linkedName, annotation, root) ?? found[links.indexOf(other)];
      return { path: path ?? this.#beside(linkedName, annotation), audioStart: 0 - other.timeOrigin };
    });
    const missing = others.filter((_, i) => !otherAudio[i].path).map(fileNameOf);
    const note = `The linked ${missing.join(" and ")} was not found, so no speaker is analysed there.`;
    return {
      audioPath,
      audioStart: 0 - link.timeOrigin,
      linkedFiles: Object.fromEntries(
        links.map((each, i) => [each.url, found[i] ?? (each === link ? audioPath : undefined)]),
      ),
      otherAudio: otherAudio.flatMap(({ path, audioStart }) =>
        path && path !== audioPath ? { path, audioStart } : [],
      ),
      notes: missing.length > 0 ? [note] : [],
    };
  }

  /** Where ELAN looks, in its order. */
  #linked(link: MediaLink, eaf: string): string | undefined {
    const folder = dirname(eaf);
    const [path, relativePath] = [pathOf(link.url), pathOf(link.relativeUrl ?? link.url)];
    // ELAN leaves spaces and percent signs as they are, but other tools write true URLs.
    for (const spell of [(text: string) => text, percentDecoded]) {
      const name = spell(fileNameOf(link));
      const nearby = [name, spell(relativePath), `../Media/${name}`, `../media/${name}`];
      for (const place of [...(isAbsolute(path) ? [spell(path)] : []), ...nearby.map((way) => join(folder, way))]) {
        const file = this.#folders.find(place);
        if (file) return file;
      }
    }
    return undefined;
  }

  /** A video's sound is often extracted under the same name, and is then read without ffmpeg. */
  #soundOf(path: string | undefined): string | undefined {
    return path && isVideoPath(path) ? (this.#beside(stemOf(path), path) ?? path) : path;
  }

  #beside(name: string, neighbour: string): string | undefined {
    return bestAudio(this.#folders.filesNamed(dirname(neighbour), name).filter(isAudioPath), name);
  }

  /** In `--audio-dir`: under the same subfolders, or else the only recording of that name that is not spoken for. */
  #apart(name: string, annotation: string, root: string): string | undefined {
    const audioDir = this.#audioDir;
    const files = this.#inAudioDir.get(folded(name));
    if (!audioDir || !files) return undefined;
    const own = resolve(dirname(annotation));
    const byFolder = groupBy(files, (file) => relative(audioDir, dirname(file)));
    const mirrored = byFolder.get(relative(root, dirname(annotation)));
    if (mirrored) return bestAudio(mirrored, name);

    const isFree = (way: string) => {
      const twin = join(root, way);
      return (
        relative(twin, dirname(annotation)) === "" || !this.#folders.filesNamed(twin, name).some(annotationFormatOf)
      );
    };
    const free = [...byFolder.keys()].filter(isFree);
    const alike = free.filter((way) => way !== "" && folded(own).endsWith(folded(sep + way)));
    const candidates = (alike.length > 0 ? alike : free).map((way) => bestAudio(byFolder.get(way) ?? [], name));
    if (candidates.length <= 1) return candidates[0];
    throw new InputError(
      `Several recordings have its name: ${candidates.join(", ")}. Name the right one with --audio.`,
    );
  }

  #notFound(name: string, links: readonly MediaLink[]): InputError {
    const wanted = links.length > 0 ? links.map(fileNameOf).join(" or ") : `${name}.wav, or another format,`;
    const place = this.#audioDir ? `beside it or in ${this.#audioDir}` : "beside it";
    return new InputError(
      `Its recording was not found: there is no ${wanted} ${links.length > 0 ? "where it points, or " : ""}${place}. Name the file with --audio, or its folder with --audio-dir.`,
    );
  }
}

/** Of the files of one recording, the one in the best format, a name in the very same case coming first. */
export function bestAudio(files: readonly string[], name: string): string | undefined {
  const otherCase = (file: string) => Number(stemOf(file) !== name);
  return files.toSorted((a, b) => otherCase(a) - otherCase(b) || audioRank(a) - audioRank(b))[0];
}

/** The link whose TIME_ORIGIN holds for a file: its own, that of the file it was converted from, or the first. */
function linkTo(path: string, links: readonly MediaLink[], found: readonly (string | undefined)[]): MediaLink {
  const matching = (part: (name: string) => string) =>
    links.find((link) => folded(part(percentDecoded(fileNameOf(link)))) === folded(part(path)));
  return links[found.indexOf(path)] ?? matching(basename) ?? matching(stemOf) ?? links[0];
}

/** The sound files besides the chosen one, without those that are another format of one already counted. */
function otherSounds(links: readonly MediaLink[], chosen: MediaLink): MediaLink[] {
  const byName = groupBy([chosen, ...links.filter(isSound)], (link) => folded(stemOf(fileNameOf(link))));
  return [...byName.values()].slice(1).map(([first]) => first);
}

function isSound(link: MediaLink): boolean {
  return link.mimeType.startsWith("audio");
}

/** `file:///D:/x.wav`, `file:/x.wav`, `file:/./x.wav`, `file://server/x.wav` and bare names all occur. */
function pathOf(url: string): string {
  return url
    .replaceAll("\\", "/")
    .replace(/^file:(\/\/(localhost)?(?=\/))?/i, "")
    .replace(/^\/+(?=[a-z]:|\.\.?\/)/i, "");
}

function fileNameOf(link: MediaLink): string {
  return basename(pathOf(link.url || (link.relativeUrl ?? "")));
}
