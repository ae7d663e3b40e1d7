/** Finding the recording that an annotation or a transcript belongs to. */
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { readMediaLinks } from "../annotation/document.js";
import type { MediaLink } from "../annotation/model.js";
import { isAudioPath, isVideoPath } from "../audio/extensions.js";
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { FarRecordings } from "./far-recordings.js";
import { bestAudio, type Folders } from "./folders.js";
import type { Found } from "./gather.js";
import { fileNameOf, isSound, pathOf, soundFirst } from "./links.js";
import { folded, namesWithoutSuffix, recordingNameOf, stemOf } from "./names.js";
import type { InputOptions } from "./options.js";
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
  readonly #options: InputOptions;
  readonly #far: FarRecordings;
  readonly #named: ReadonlyMap<string, readonly string[]>;

  /** `recordings` are those that the user named, or that lie in a named folder. */
  constructor(folders: Folders, recordings: readonly Found[], options: InputOptions) {
    const pathsOf = (files: readonly Found[]) => files.map(({ path }) => path);
    this.#folders = folders;
    this.#options = options;
    this.#far = new FarRecordings(folders, (path) => this.#linksOf(path), pathsOf(recordings), options.audioDir);
    this.#named = groupBy(pathsOf(recordings.filter(({ named }) => named)), (path) => folded(stemOf(path)));
  }

  async mediaOf(file: Found): Promise<Media> {
    const links = await this.#linksOf(file.path);
    const found = links.map((link) => this.#linked(link, file.path));
    const byLink = async (link: MediaLink) => {
      const name = stemOf(fileNameOf(link));
      const linked = this.#soundOf(found[links.indexOf(link)]);
      return (await this.#far.inAudioDir(name, file, link)) ?? linked ?? this.#beside(name, file.path);
    };

    const given = this.#options.audio ?? this.#namedFor(file);
    let audioPath = given;
    for (const link of links) audioPath ??= await byLink(link);
    audioPath ??= await this.#byName(file, links);
    if (links.length === 0) return { audioPath };

    const link = linkTo(audioPath, links, found);
    const others = given ? [] : otherSounds(links, link);
    const otherAudio = await Promise.all(
      others.map(async (other) => ({ path: await byLink(other), audioStart: 0 - other.timeOrigin })),
    );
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

  async #linksOf(path: string): Promise<MediaLink[]> {
    return this.#folders.formatOf(path) === "eaf" ? soundFirst(await readMediaLinks(readUserFile(path))) : [];
  }

  /** The recording of its name that the user named. */
  #namedFor({ path, named }: Found): string | undefined {
    const name = recordingNameOf(path);
    const namesakes = this.#named.get(folded(name)) ?? [];
    const beside = namesakes.filter(
      (audio) => isAudioPath(audio) && resolve(dirname(audio)) === resolve(dirname(path)),
    );
    // `3pro detect grids/talk.TextGrid sound/talk.wav` names the two halves of one input.
    const isApart = named && namesakes.length === 1 && !this.#beside(name, path);
    return isApart ? namesakes[0] : bestAudio(beside, name);
  }

  /** Its whole name comes before one without a suffix. A transcript has none: talk_notes.txt is some other text. */
  async #byName(file: Found, links: readonly MediaLink[]): Promise<string> {
    const name = recordingNameOf(file.path);
    const isAnnotation = this.#folders.formatOf(file.path) !== undefined;
    const linkedNames = links.map((link) => stemOf(fileNameOf(link)));
    const shorter = isAnnotation || file.named ? namesWithoutSuffix(name) : [];
    for (const wanted of [name, ...linkedNames, ...shorter]) {
      const path =
        (await this.#far.inAudioDir(wanted, file)) ??
        this.#beside(wanted, file.path) ??
        this.#far.inParallelFolder(wanted, file) ??
        this.#far.nearOutDir(wanted, file);
      if (path) return path;
    }
    throw this.#notFound(name, links);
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

  #notFound(name: string, links: readonly MediaLink[]): InputError {
    const wanted = links.length > 0 ? links.map(fileNameOf).join(" or ") : `${name}.wav, or another format,`;
    const place = this.#options.audioDir ? "beside it or in the --audio-dir" : "beside it";
    return new InputError(
      `Its recording was not found: there is no ${wanted} ${links.length > 0 ? "where it points, or " : ""}${place}. Name the file with --audio, or its folder with --audio-dir.`,
    );
  }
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
