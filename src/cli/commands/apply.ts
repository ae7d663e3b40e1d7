import type { Command } from "commander";
import { METHOD_OPTIONS } from "../../detection/options.js";
import { describeFailure } from "../../files/failures.js";
import { INPUT_OPTIONS } from "../../files/options.js";
import type { ApplyOptions } from "../../report/options.js";
import { addOptions } from "../options.js";

export function declareApply(program: Command): void {
  const command = program
    .command("apply")
    .description("put the corrections that a report's page saved into the results")
    .argument("<CORRECTIONS>", "the file that the page saved")
    .argument("[INPUT...]", "the files or folders of the report", ["."])
    .addHelpText("after", "\nExample:\n  3pro apply talk.corrections.json corpus")
    .action(run);
  addOptions(command, { ...INPUT_OPTIONS, model: METHOD_OPTIONS.model }, "Where a result has yet to be made:");
}

async function run(corrections: string, paths: string[], options: ApplyOptions): Promise<void> {
  const { apply } = await import("../../report/corrections/apply.js");
  const { results, failures } = await apply(corrections, paths, options);
  for (const { path, count, changed } of results) {
    const labels = `${count} ${count === 1 ? "correction" : "corrections"}`;
    console.error(changed ? `Wrote ${labels} into ${path}.` : `${path} already has its ${labels}.`);
  }
  for (const failure of failures) console.error(`Failed: ${describeFailure(failure)}`);
  if (failures.length > 0) process.exitCode = 1;
}
