import type { Command } from "commander";

export function declareTrain(program: Command): void {
  program.command("train");
}
