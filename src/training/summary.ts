import { speechLength } from "../common/text-table.js";
import { VERSION } from "../common/version.js";
import type { Model } from "../detection/methods.js";
import { coverageText } from "./coverage.js";
import type { Training } from "./train.js";

/** The closing summary of `3pro train`. */
export async function trainingText({ model, seconds, material }: Training, output: string): Promise<string> {
  const lines = [
    ...(material ? [coverageText(material)] : []),
    ...(await whatItLearned(model)),
    `3PRO ${VERSION} fitted ${model.method} to ${speechLength(seconds)} of speech, and wrote ${output}.`,
    `Give that file as --model to 3pro detect, or choose it in Praat or ELAN.`,
  ];
  return `${lines.join("\n")}\n`;
}

async function whatItLearned(model: Model): Promise<string[]> {
  if (model.method === "3pro" || model.method === "plus") return [];
  return (await import("../supervised/index.js")).describeModel(model);
}
