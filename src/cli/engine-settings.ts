import { setFlagsFromString } from "node:v8";

/** Suits Node 20's engine to a command that runs once. Later versions of V8 have other flags, and keep their defaults. */
export function tuneEngine(): void {
  if (!process.versions.v8.startsWith("11.")) return;
  // On ten minutes of speech, a fifth of the run would go into optimising code that has already done its work.
  setFlagsFromString("--interrupt-budget=1000000");
  // Every kernel is needed, and compiling them together, on other threads, is quicker than one by one.
  setFlagsFromString("--no-wasm-lazy-compilation");
  // The tracks of an unused channel would otherwise outlast the writing of a long result.
  setFlagsFromString("--heap-growing-percent=50");
}
