import type { Command } from "commander";

export function declareElan(program: Command): void {
  program.command("elan");
}
