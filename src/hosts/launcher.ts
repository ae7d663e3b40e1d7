/** How Praat or ELAN starts 3PRO. Their PATH seldom leads to `node`, so every path is absolute. */
import { realpathSync } from "node:fs";

export interface Launcher {
  /** Node, or the single executable. */
  readonly program: string;
  /** The script for Node to run, `dist/3pro.cjs`. Absent for the single executable. */
  readonly script?: string;
}

/** How the running command was started. */
export function currentLauncher(): Launcher {
  // Node before 20.16 lacks `getBuiltinModule`, and the single executable is built from a later one.
  const isSingleExecutable = process.getBuiltinModule?.("node:sea").isSea();
  return { program: process.execPath, script: isSingleExecutable ? undefined : realpathSync(process.argv[1]) };
}

/** The program and the arguments that come before a subcommand. */
export function commandLineOf({ program, script }: Launcher): string[] {
  return script === undefined ? [program] : [program, script];
}
