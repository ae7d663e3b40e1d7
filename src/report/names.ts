/** A page is passed on to others, so it tells nothing of the user's folders. */

import { dirname, join, resolve, sep } from "node:path";
import { groupBy } from "../common/group-by.js";
import { resultNameOf, STAGE, stageOf } from "../files/names.js";
import type { Input } from "../files/types.js";

/** Names each file without its folder, or with as few of the last folders as tell namesakes apart. */
export function namerOf(paths: readonly string[]): (path: string) => string {
  const tailOf = (path: string, depth: number) => resolve(path).split(sep).slice(-depth).join("/");
  const names = new Map<string, string>();
  for (const namesakes of groupBy(new Set(paths.map((path) => resolve(path))), (path) => tailOf(path, 1)).values()) {
    let depth = 1;
    while (new Set(namesakes.map((path) => tailOf(path, depth))).size < namesakes.length) depth++;
    for (const path of namesakes) names.set(path, tailOf(path, depth));
  }
  return (path) => names.get(resolve(path)) ?? tailOf(path, 1);
}

/** From the start of a path or URL to the last slash of the text, since a folder's name may hold anything. */
const OTHER_FOLDERS = /(?<=^|[\s"'“(])(?:file:|[a-z]:|\.{1,2}|~)?[\\/](?=\S)(?:.*[\\/])?/gis;

/** Takes the folders out of messages: those of `files` and the `folders`, and then any that an annotation links to. */
export function folderRemoverOf(files: readonly string[], folders: readonly string[]): (message: string) => string {
  const spellings = (paths: readonly string[]) => [...new Set(paths.flatMap((path) => [path, resolve(path)]))];
  const longestFirst = (paths: string[]) =>
    paths
      .map((path) => path.replace(/[\\/]+$/, ""))
      .filter((path) => /[^.\\/]/.test(path))
      .sort((a, b) => b.length - a.length);
  const parents = longestFirst(spellings([...new Set(files.map(dirname)), ...folders]));
  const named = longestFirst(spellings(folders));
  return (message) => {
    let text = message;
    for (const folder of parents) text = text.replaceAll(folder + sep, `.${sep}`);
    for (const folder of named) text = text.replaceAll(` in ${folder}`, " in the folder given");
    return text.replace(OTHER_FOLDERS, "");
  };
}

/** Where `detect` would put the labels of an input that has none. */
export function newResultPath({ path, format }: Input): string {
  if (stageOf(path) === STAGE.marked) return path;
  return join(dirname(path), resultNameOf(path, format, STAGE.marked));
}
