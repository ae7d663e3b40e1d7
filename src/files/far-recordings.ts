/** Finding a recording by its name in another folder, where a namesake may as well be someone else's. */
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { MediaLink } from "../annotation/model.js";
import { isAudioPath } from "../audio/extensions.js";
import { InputError } from "../common/errors.js";
import { groupBy } from "../common/group-by.js";
import { bestAudio, type Folders } from "./folders.js";
import { fileNameOf, linkedPathOf } from "./links.js";
import { folded, STAGE, stageOf, stemOf } from "./names.js";

/** An annotation or a transcript that lacks its recording. */
export interface Seeker {
  readonly path: string;
  /** The folder that the user named, or the one that holds a file that they named. */
  readonly root: string;
}

type LinksOf = (annotation: string) => Promise<readonly MediaLink[]>;

export class FarRecordings {
  readonly #folders: Folders;
  readonly #linksOf: LinksOf;
  readonly #audioDir: string | undefined;
  readonly #inAudioDir: ReadonlyMap<string, readonly string[]>;
  readonly #inSight: ReadonlyMap<string, readonly string[]>;
  readonly #inCorpus = new Map<string, Map<string, string[]>>();
  readonly #linkedFrom = new Map<string, Map<string, MediaLink[]>>();

  /** `inSight` are the recordings that the user named, or that lie in a named folder. */
  constructor(folders: Folders, linksOf: LinksOf, inSight: readonly string[], audioDir?: string) {
    this.#folders = folders;
    this.#linksOf = linksOf;
    this.#audioDir = audioDir;
    this.#inAudioDir = byName(audioDir ? folders.search(audioDir).files : []);
    this.#inSight = byName(inSight);
  }

  /** In `--audio-dir`: under the same subfolders, or else the only recording of that name that is not spoken for. */
  async inAudioDir(name: string, seeker: Seeker, link?: MediaLink): Promise<string | undefined> {
    const audioDir = this.#audioDir;
    const files = this.#inAudioDir.get(folded(name));
    if (!audioDir || !files) return undefined;
    const byWay = groupBy(files, (file) => relative(audioDir, dirname(file)));
    const mirrored = byWay.get(relative(seeker.root, dirname(seeker.path)));
    if (mirrored) return bestAudio(mirrored, name);

    const homes = [resolve(dirname(seeker.path)), link ? dirname(linkedPathOf(link)) : ""];
    const ways = [...byWay.keys()].filter((way) => homes.some((home) => endsWithWay(home, way)));
    if (ways.length === 0) {
      for (const way of byWay.keys()) if (!(await this.#isSpokenFor(name, way, seeker))) ways.push(way);
    }
    return onlyOne(ways.flatMap((way) => bestAudio(byWay.get(way) ?? [], name) ?? []));
  }

  /** Where the paths differ in one folder, as in wav/anna/1.wav and TextGrid/anna/1.TextGrid. */
  inParallelFolder(name: string, { path }: Seeker): string | undefined {
    const folder = dirname(path);
    const namesakes = this.#inSight.get(folded(name));
    // A folder that holds other recordings has lost this one.
    if (!namesakes || this.#folders.holdsRecordings(folder)) return undefined;
    const isAnnotated = (audio: string) =>
      this.#folders.siblingsOf(audio).some((file) => this.#folders.formatOf(file) && stageOf(file) === STAGE.original);
    const parallel = namesakes.filter((audio) => areParallel(folder, dirname(audio)) && !isAnnotated(audio));
    return onlyOneOfBestFormat(parallel, name);
  }

  /** For a result in an `--out-dir`: under the same subfolders of the folder around that, or of one beside it. */
  nearOutDir(name: string, { path }: Seeker): string | undefined {
    const outDir = this.#folders.outDirOf(path);
    if (!outDir) return undefined;
    const [around, way] = [join(outDir, ".."), relative(outDir, dirname(path))];
    const corpora = [around, ...this.#folders.subfoldersOf(around)].filter(
      (folder) => resolve(folder) !== resolve(outDir),
    );
    const recordingsIn = (corpus: string) => {
      const namesakes = this.#folders.filesNamed(join(corpus, way), name);
      if (namesakes.length === 0 || namesakes.some(isAudioPath)) return namesakes.filter(isAudioPath);
      // The original lies here, and its recording in a parallel folder.
      if (!this.#inCorpus.has(corpus)) this.#inCorpus.set(corpus, byName(this.#folders.search(corpus).files));
      const recordings = this.#inCorpus.get(corpus)?.get(folded(name)) ?? [];
      return recordings.filter((audio) => areParallel(join(corpus, way), dirname(audio)));
    };
    return onlyOneOfBestFormat([...new Set(corpora.flatMap(recordingsIn))], name);
  }

  /** Whether another annotation has a better claim to the recording in `--audio-dir`'s subfolder `way`. */
  async #isSpokenFor(name: string, way: string, { path, root }: Seeker): Promise<boolean> {
    const own = resolve(dirname(path));
    const cousin = resolve(own, ...way.split(sep).map((part) => part && ".."), way);
    for (const twin of new Set([resolve(root, way), cousin])) {
      if (twin === own) continue;
      const isNamesake = this.#folders.filesNamed(twin, name).some((file) => this.#folders.formatOf(file));
      if (isNamesake || (await this.#linksTo(name, twin)).length > 0) return true;
    }
    return (await this.#linksTo(name, own)).some((link) => endsWithWay(dirname(linkedPathOf(link)), way));
  }

  /** The links of a folder's EAFs to a recording of some name. */
  async #linksTo(name: string, folder: string): Promise<MediaLink[]> {
    if (!this.#linkedFrom.has(folder)) {
      const links = await Promise.all(this.#folders.filesIn(folder).map((file) => this.#linksOf(file).catch(() => [])));
      this.#linkedFrom.set(
        folder,
        groupBy(links.flat(), (link) => folded(stemOf(fileNameOf(link)))),
      );
    }
    return this.#linkedFrom.get(folder)?.get(folded(name)) ?? [];
  }
}

function byName(files: readonly string[]): Map<string, string[]> {
  return groupBy(files.filter(isAudioPath), (file) => folded(stemOf(file)));
}

function endsWithWay(folder: string, way: string): boolean {
  return way !== "" && folded(join(sep, folder)).endsWith(folded(sep + way));
}

/** Whether one path becomes the other when a single folder is renamed, added or left out. */
function areParallel(one: string, other: string): boolean {
  const [a, b] = [one, other].map((folder) => resolve(folder).split(sep));
  for (const drop of ["shift", "pop"] as const) {
    const end = drop === "shift" ? 0 : -1;
    while (a.length > 0 && a.at(end) === b.at(end)) for (const parts of [a, b]) parts[drop]();
  }
  return a.length <= 1 && b.length <= 1;
}

function onlyOneOfBestFormat(files: readonly string[], name: string): string | undefined {
  const best = basename(bestAudio(files, name) ?? "");
  return onlyOne(files.filter((file) => basename(file) === best));
}

function onlyOne(recordings: readonly string[]): string | undefined {
  if (recordings.length <= 1) return recordings[0];
  throw new InputError(
    `Several recordings have its name: ${recordings.join(", ")}. Name the right one with --audio, or its folder with --audio-dir.`,
  );
}
