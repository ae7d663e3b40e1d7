/** What a batch will do, settled before any file is touched. */
import { basename, dirname, join, relative, resolve } from "node:path";
import { annotationFormatOf } from "../annotation/document.js";
import type { AnnotationFormat } from "../annotation/model.js";
import { UsageError } from "../common/errors.js";
import { checkOptions, flagOf } from "../common/option-table.js";
import { identityOf, kindOf } from "../files/folders.js";
import { filesOf, findInputs } from "../files/inputs.js";
import { commonFolder, resultNameOf, STAGE } from "../files/names.js";
import { INPUT_OPTIONS } from "../files/options.js";
import { tableFormatOf } from "../files/table.js";
import type { Input } from "../files/types.js";
import { BATCH_OPTIONS, type BatchOptions, OUTPUT_OPTIONS } from "./options.js";

export interface Job {
  readonly input: Input;
  /** Where the tier goes. Absent when the words are only shown. */
  readonly resultPath?: string;
  /** The input is a result, whose labels are to be read. */
  readonly isResult?: boolean;
}

const CONTRADICTIONS: readonly (readonly [keyof BatchOptions, (keyof BatchOptions)[], string])[] = [
  ["inPlace", ["outDir"], "a result goes to one place"],
  ["skipExisting", ["replace"], "a tier is either kept or replaced"],
  ["show", ["outDir", "inPlace", "replace", "format", "skipExisting", "scoreTier"], "--show writes no result"],
];

export function checkBatchOptions(options: BatchOptions): void {
  checkOptions({ ...INPUT_OPTIONS, ...OUTPUT_OPTIONS, ...BATCH_OPTIONS }, options);
  for (const [key, others, reason] of CONTRADICTIONS) {
    const other = options[key] && others.find((name) => options[name]);
    if (other) throw new UsageError(`${flagOf(key)} contradicts ${flagOf(other)}: ${reason}. Leave one out.`);
  }
  const { show, table, outDir } = options;
  if (show && table === "-") throw new UsageError("--show and --table - both use standard output. Leave one out.");
  if (table) tableFormatOf(table);
  else if (options.column) throw new UsageError("--column adds to a table. Ask for one with --table.");
  if (outDir && kindOf(outDir) === "file") throw new UsageError(`--out-dir ${outDir} is a file. Name a folder.`);
  shardOf(options);
}

/** This shard's jobs. Every shard plans the whole corpus, so all agree on the names of the results. */
export async function planJobs(paths: readonly string[], options: BatchOptions): Promise<Job[]> {
  const inputs = await findInputs(paths, { ...options, purpose: options.alignOnly ? "align" : "detect" });
  const jobs = options.show ? inputs.map((input) => ({ input })) : withResultPaths(inputs, options);
  const { index, count } = shardOf(options);
  return jobs.filter((_, position) => position % count === index - 1);
}

function shardOf({ shard = "1/1" }: BatchOptions): { index: number; count: number } {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(shard.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new UsageError(`--shard takes I/N with I from 1 to N, such as 2/8, not "${shard}".`);
}

function withResultPaths(inputs: readonly Input[], options: BatchOptions): Job[] {
  const { outDir, inPlace, format } = options;
  if (inPlace) checkInPlace(inputs, format);
  const stage = options.alignOnly ? STAGE.aligned : STAGE.marked;
  const resultPaths = outDir
    ? pathsInOutDir(inputs, outDir, format)
    : inputs.map((input) =>
        inPlace && input.format
          ? input.path
          : join(dirname(input.path), resultNameOf(input.path, format ?? input.format, stage)),
      );

  const owners = new Map<string, string>();
  return inputs.map((input, i) => {
    if (input.problem) return { input };
    const [resultPath, owner] = [resultPaths[i], owners.get(resolve(resultPaths[i]))];
    if (!owner) owners.set(resolve(resultPath), input.path);
    const problem = `Its result, ${resultPath}, would also be that of ${owner}. Run it alone with another --out-dir.`;
    return owner ? { input: { ...input, problem } } : { input, resultPath };
  });
}

function checkInPlace(inputs: readonly Input[], format?: AnnotationFormat): void {
  if (!inputs.some((input) => input.format || input.problem)) {
    throw new UsageError("--in-place needs a TextGrid or an EAF to write into, and there is only audio. Leave it out.");
  }
  const other = format && inputs.find((input) => (input.format ?? format) !== format);
  if (other) throw new UsageError(`--in-place cannot turn ${other.path} into --format ${format}. Leave one out.`);
}

function pathsInOutDir(inputs: readonly Input[], outDir: string, format?: AnnotationFormat): string[] {
  const pathFrom = (root: string, input: Input) => {
    const { path } = input;
    const keepsName = annotationFormatOf(path) === (format ?? input.format ?? "textgrid");
    const name = keepsName ? basename(path) : resultNameOf(path, format ?? input.format);
    return join(outDir, relative(root, dirname(path)), name);
  };
  let paths = inputs.map((input) => pathFrom(input.root, input));
  // Namesakes from different folders keep enough of their paths to stay apart.
  if (new Set(paths).size < paths.length) {
    const root = commonFolder(inputs.map((input) => input.root));
    paths = inputs.map((input) => pathFrom(root, input));
  }
  const existing = paths.filter((path) => kindOf(path) === "file");
  const inputFiles = new Set(filesOf(existing.length > 0 ? inputs : []).map(identityOf));
  const clash = existing.find((path) => inputFiles.has(identityOf(path)));
  if (clash) throw new UsageError(`--out-dir would overwrite the input ${clash}. Use another folder, or --in-place.`);
  return paths;
}
