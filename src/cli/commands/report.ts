import type { Command } from "commander";

export function declareReport(program: Command): void {
  program.command("report");
}
