/**
 * Under `ulimit -v`. Node reserves 10 GB of addresses for each WebAssembly memory, unless it was started with an option
 * that checks their bounds instead. Without the reserve, a codec's memory would still claim up to 4 GB.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { setFlagsFromString } from "node:v8";
import { commandLineOf, currentLauncher } from "../hosts/launcher.js";

const BOUNDS_CHECKS = "--disable-wasm-trap-handler";
/** 256 MB. */
const MAX_PAGES = 4096;

/** Runs the command here if Node has that option, and otherwise in a new process that has. */
export async function runWithinAddressLimit(run: () => Promise<unknown>): Promise<unknown> {
  const { NODE_OPTIONS = "" } = process.env;
  if (NODE_OPTIONS.includes(BOUNDS_CHECKS)) {
    setFlagsFromString(`--wasm-max-mem-pages=${MAX_PAGES}`);
    return run();
  }
  if (!process.allowedNodeEnvironmentFlags.has(BOUNDS_CHECKS)) {
    console.error("3pro: Under a limit on addresses (ulimit -v), 3PRO needs Node 20.15 or later. Or lift the limit.");
    process.exit(1);
  }
  const [program, ...script] = commandLineOf(currentLauncher());
  const child = spawn(program, [...process.execArgv, ...script, ...process.argv.slice(2)], {
    env: { ...process.env, NODE_OPTIONS: `${NODE_OPTIONS} ${BOUNDS_CHECKS}` },
    stdio: "inherit",
  });
  // The terminal sends Ctrl-C to both processes.
  process.on("SIGINT", () => {});
  for (const signal of ["SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  const [status, signal] = await once(child, "exit");
  process.exitCode = status ?? 128 + constants.signals[signal as NodeJS.Signals];
}
