/** Reads `--sweep`: which parameters of the published method vary, and over what values. */

import { UsageError } from "../../common/errors.js";
import { checkOptions, flagOf, parseOption } from "../../common/option-table.js";
import { rounded } from "../../common/rounding.js";
import { impliedDecoding } from "../../detection/contradictions.js";
import { PUBLISHED_OPTIONS } from "../../prominence/options.js";
import type { Decoding } from "../../speech/voice.js";
import type { EvaluateOptions } from "../options.js";
import type { SweptParameter } from "../types.js";

/** The values of each swept parameter. A set of tracks reads like `energy+f0`. */
export type Axes = { readonly [Key in SweptParameter]?: readonly (Key extends "tracks" ? string : number)[] };

export interface Grid {
  readonly decoding: Decoding;
  readonly axes: Axes;
}

const MAX_POINTS = 100_000;

/** The paper's values, in the order in which the parameters nest. */
const STANDARD = {
  codebookSize: [2, 4, 8, 16, 32],
  order: [1, 2, 3, 4, 5],
  tracks: ["energy", "f0", "tilt", "energy+f0", "energy+tilt", "f0+tilt", "energy+f0+tilt"],
  lambda: steps(-2, 2, 0.05),
  window: steps(0.01, 1, 0.01),
} satisfies Axes;

export const SWEPT_PARAMETERS = Object.keys(STANDARD) as SweptParameter[];

export function gridsOf(options: EvaluateOptions): Grid[] {
  const items = (options.sweep ?? []).flatMap((text) => (text.includes("=") ? text : text.split(",")));
  if (items.length === 0) return [];
  if (options.focus || options.audioAlone) {
    const flag = options.focus ? "--focus" : "--audio-alone";
    throw new UsageError(`--sweep repeats the paper's experiments, which have no ${flag}. Leave one of them out.`);
  }
  if (options.scoreBy === "syllable") {
    throw new UsageError("--sweep counts the units that it decodes. For syllables, name their tier with --tier.");
  }
  const isPaper = items.some((item) => item.trim().toLowerCase() === "paper");
  if (isPaper && items.length > 1) throw new UsageError("--sweep paper sets every parameter. Give no other --sweep.");
  const { codebookSize, order, tracks, lambda, window } = STANDARD;
  const requests: Axes[] = isPaper
    ? [
        { order: [1, 2, 3], tracks, lambda, window },
        { codebookSize, order, lambda, window },
      ]
    : [axesOf(items)];
  const fixed = SWEPT_PARAMETERS.find((key) => requests.some((axes) => axes[key]) && options[key] !== undefined);
  if (fixed) throw new UsageError(`${flagOf(fixed)} fixes what --sweep varies. Leave it out.`);
  return (["window", "word"] as const).flatMap((decoding) =>
    requests.filter((axes) => decodingsFor(axes, options).includes(decoding)).map((axes) => gridOf(decoding, axes)),
  );
}

/** Lambda belongs to word decoding and the window length to window decoding. Sweeping both makes a grid for each. */
function decodingsFor({ lambda, window }: Axes, options: EvaluateOptions): Decoding[] {
  const suited: Decoding[] = [...(lambda ? ["word" as const] : []), ...(window ? ["window" as const] : [])];
  const asked = impliedDecoding({ ...options, method: undefined });
  if (suited.length === 0) return [asked ?? "word"];
  if (!asked) return suited;
  if (suited.includes(asked)) return [asked];
  throw new UsageError(
    `--sweep ${lambda ? "lambda" : "window"} is for ${suited[0]} decoding, not for ${asked} decoding.`,
  );
}

function gridOf(decoding: Decoding, { lambda, window, ...shared }: Axes): Grid {
  const axes = decoding === "word" ? { ...shared, lambda } : { ...shared, window };
  const points = Object.values(axes).reduce((product, values) => product * (values?.length ?? 1), 1);
  if (points > MAX_POINTS) throw tooManyPoints();
  return { decoding, axes };
}

function axesOf(items: readonly string[]): Axes {
  const names = SWEPT_PARAMETERS.map((key) => flagOf(key).slice(2));
  const axes: Record<string, readonly (number | string)[]> = {};
  for (const item of items) {
    const [name, list] = item.toLowerCase().split(/=(.*)/);
    const key = SWEPT_PARAMETERS[names.indexOf(name.trim())];
    if (!key) throw new UsageError(`--sweep takes ${names.join(", ")} or paper, not "${name}".`);
    if (axes[key]) throw new UsageError(`--sweep names ${name} twice. List its values once, as in order=1,2,3.`);
    axes[key] =
      list === undefined ? STANDARD[key] : [...new Set(list.split(",").flatMap((text) => valuesOf(key, text)))];
  }
  return axes;
}

/** One value, or a range FROM:TO:STEP. */
function valuesOf(key: SweptParameter, text: string): (number | string)[] {
  const checked = (part: string) => {
    const value = parseOption(PUBLISHED_OPTIONS[key], part);
    checkOptions(PUBLISHED_OPTIONS, { [key]: value });
    return value;
  };
  if (key === "tracks") return [[...new Set(checked(text.replaceAll("+", ",")) as string[])].join("+")];
  const [from, to, step] = text.split(":").map(Number);
  if (to === undefined) return [checked(text) as number];
  if (!(step > 0 && to >= from)) {
    throw new UsageError(`A range for --sweep is FROM:TO:STEP, going up, such as lambda=-1:1:0.25; not "${text}".`);
  }
  if ((to - from) / step > MAX_POINTS) throw tooManyPoints();
  return steps(from, to, step).map((value) => checked(String(value)) as number);
}

function steps(from: number, to: number, step: number): number[] {
  return Array.from({ length: Math.floor((to - from) / step + 1e-9) + 1 }, (_, i) => rounded(from + i * step, 9));
}

function tooManyPoints(): UsageError {
  return new UsageError(`A sweep has at most ${MAX_POINTS} points. Take larger steps or fewer parameters.`);
}
