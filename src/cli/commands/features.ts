import type { Command } from "commander";

export function declareFeatures(program: Command): void {
  program.command("features");
}
