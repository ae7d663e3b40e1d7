import { setFlagsFromString } from "node:v8";

/**
 * Node 20 optimises a function so early that, on ten minutes of speech, a fifth of the whole run goes into compiling
 * code that has already done its work. Later versions of V8 do not know this flag.
 */
export function optimiseLater(): void {
  if (process.versions.v8.startsWith("11.")) setFlagsFromString("--interrupt-budget=1000000");
}
