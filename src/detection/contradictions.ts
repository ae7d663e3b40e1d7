/** Options that contradict each other, or that the chosen method would ignore. */

import { givenKeys } from "../common/option-table.js";
import { ignoredOptionError } from "../common/option-text.js";
import { DECISION_OPTIONS, PUBLISHED_OPTIONS } from "../prominence/options.js";
import type { MethodName, MethodOptions } from "./options.js";

/** The given options that a method would ignore, each with the reason. */
export function ignoredOptions(method: MethodName, options: MethodOptions): { key: string; reason: string }[] {
  const given = [...givenKeys(PUBLISHED_OPTIONS, options), ...givenKeys(DECISION_OPTIONS, options)];
  if (options.decoding) given.push("decoding");
  return given.flatMap((key) => {
    const reason = reasonToIgnore(key, method, options);
    return reason ? [{ key, reason }] : [];
  });
}

export function refuseIgnoredOptions(method: MethodName, options: MethodOptions): void {
  const [ignored] = ignoredOptions(method, options);
  if (ignored) throw ignoredOptionError(ignored.key, ignored.reason);
}

function reasonToIgnore(
  key: string,
  method: MethodName,
  { decoding, focus, levels }: MethodOptions,
): string | undefined {
  if (key in PUBLISHED_OPTIONS && method !== "3pro") return `is for --method 3pro, not for ${method}`;
  if (key === "lambda" && decoding === "window") return "is for word decoding";
  if ((key === "window" || key === "delta") && decoding === "word") return "is for window decoding";
  if (key === "decoding" && decoding === "window" && method !== "3pro" && method !== "plus") {
    return `window is for plus and 3pro, while ${method} scores the units that it was trained on`;
  }
  const setsLabels = key === "threshold" || (key === "levels" && levels === 3);
  if (setsLabels && method === "3pro") return "is for methods that give probabilities, not for 3pro (see --lambda)";
  if ((setsLabels || key === "lambda") && focus) return "has no part in --focus, which marks the top word";
  return undefined;
}

/** A parameter that belongs to one decoding asks for that decoding. */
export function impliedDecoding({ decoding, lambda, window, delta }: MethodOptions): MethodOptions["decoding"] {
  const [forWords, forWindows] = [lambda !== undefined, window !== undefined || delta !== undefined];
  return decoding ?? (forWords === forWindows ? undefined : forWords ? "word" : "window");
}
