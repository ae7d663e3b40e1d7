import type { Command } from "commander";

export function declareEvaluate(program: Command): void {
  program.command("evaluate");
}
