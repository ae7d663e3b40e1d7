import type { AvailableTiers } from "./available-tiers.js";
import { inputNames } from "./encoding.js";
import { featureNames } from "./features/index.js";
import { learnerOf } from "./model.js";
import type { SupervisedModel } from "./types.js";

const FILE_KINDS: Readonly<Record<AvailableTiers, string>> = {
  phones: "files with phones",
  syllables: "files with syllables",
  words: "files with words",
  audio: "audio alone",
};

/** What `3pro train` tells about a model, line by line. */
export function describeModel(model: SupervisedModel): string[] {
  const { method, features, unit, context, integration, levels, focus, fits } = model;
  const names = featureNames(model);
  const unused = names.filter((name) => !fits[0].columns.some(({ feature }) => feature === name));
  const settings = [
    `${names.length - unused.length} ${features} features`,
    `${unit} units`,
    `context ${context}`,
    ...(unit === "word" ? [] : [`${integration} integration`]),
    `${levels} levels`,
  ];
  return [
    `${method}: ${settings.join(", ")}.`,
    `Fitted for ${new Intl.ListFormat("en-GB").format(fits.map(({ evidence }) => FILE_KINDS[evidence]))}.`,
    ...(focus ? ["It marks one word in each utterance, unless --threshold or --levels is given."] : []),
    ...(unused.length > 0 ? [`Left out as constant, pruned or of another cue: ${unused.join(", ")}.`] : []),
    ...importanceLines(model),
  ];
}

/** A feature's importance is summed over the context window, as Cho et al. sum it over positions. */
function importanceLines(model: SupervisedModel): string[] {
  const [{ columns, learned }] = model.fits;
  const importances = learnerOf(model).importances?.(learned);
  if (!importances) return [];
  const totals = new Map<string, number>();
  inputNames(columns, model.context).forEach((name, input) => {
    totals.set(name, (totals.get(name) ?? 0) + importances[input]);
  });
  const ranked = [...totals].sort(([, a], [, b]) => b - a);
  return ["Feature importances:", ...ranked.map(([name, share]) => `  ${share.toFixed(3)}  ${name}`)];
}
