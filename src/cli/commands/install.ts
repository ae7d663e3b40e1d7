import type { Command } from "commander";

export function declareInstall(program: Command): void {
  program.command("install");
}
