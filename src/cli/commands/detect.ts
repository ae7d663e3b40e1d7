import type { Command } from "commander";

export function declareDetect(program: Command): void {
  program.command("detect");
}
