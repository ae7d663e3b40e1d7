import type { Command } from "commander";

export function declarePraat(program: Command): void {
  program.command("praat");
}
