import type { Command } from "commander";

export function declareElan(program: Command): void {
  program
    .command("elan", { hidden: true })
    .description("Run as ELAN's recognizer, with its parameters on standard input.")
    .addHelpText("after", "\nExample:\n  3pro elan < parameters.xml")
    .action(async () => {
      const { text } = await import("node:stream/consumers");
      const { recognize } = await import("../../hosts/elan/recognizer.js");
      if (!(await recognize(await text(process.stdin), console.log))) process.exitCode = 1;
    });
}
