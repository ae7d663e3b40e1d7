/** Runs the built command on the example, and stores the bytecode of all that it compiled, for `src/cli/start.ts`. */
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const RUN_AND_STORE = `
  process.argv.splice(1, 0, "3pro");
  process.execArgv = [];
  const { chunks } = require("./dist/3pro.cjs");
  process.on("exit", () => {
    for (const [name, { script }] of chunks) fs.writeFileSync("dist/chunks/" + name + ".bin", script.createCachedData());
  });`;

export function storeBytecode(): void {
  const scratch = mkdtempSync(join(tmpdir(), "3pro-build-"));
  try {
    const alone = join(scratch, "alone.wav");
    copyFileSync("fixtures/example.wav", alone);
    // Each run starts from the bytecode of the one before, and adds its own.
    const runs = [
      [alone],
      ["fixtures/example.wav", "--out-dir", scratch, "--format", "eaf"],
      [join(scratch, "example.eaf"), "--output-tier", "again"],
      ["fixtures/example.wav", "--out-dir", scratch],
      ["fixtures/example.wav", "--out-dir", scratch, "--table", "-"],
    ];
    for (const run of runs) execFileSync(process.execPath, ["-e", RUN_AND_STORE, "detect", ...run], { stdio: "pipe" });
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
