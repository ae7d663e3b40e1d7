import type { Command } from "commander";

export function declarePraat(program: Command): void {
  program
    .command("praat", { hidden: true })
    .description("answer a request from the Praat plugin, which runs this by itself")
    .argument("<REQUEST>", "the file that the plugin wrote")
    .addHelpText("after", "\nExample:\n  3pro praat /tmp/3pro-123/request")
    .action(async (request: string) => (await import("../../hosts/praat/bridge.js")).answerPraat(request));
}
