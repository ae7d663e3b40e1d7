/** The `3pro` command. Each file in `commands/` declares one command, and imports its work only when it runs. */
import { Command, CommanderError } from "commander";
import { messageOf, UsageError } from "../common/errors.js";
import { VERSION } from "../common/version.js";
import { declareAlign } from "./commands/align.js";
import { declareApply } from "./commands/apply.js";
import { declareDetect } from "./commands/detect.js";
import { declareElan } from "./commands/elan.js";
import { declareEvaluate } from "./commands/evaluate.js";
import { declareExport } from "./commands/export.js";
import { declareFeatures } from "./commands/features.js";
import { declareInstall } from "./commands/install.js";
import { declarePraat } from "./commands/praat.js";
import { declareReport } from "./commands/report.js";
import { declareMethods, declareTable } from "./commands/table.js";
import { declareTrain } from "./commands/train.js";

const COMMANDS: Record<string, (program: Command) => void> = {
  detect: declareDetect,
  align: declareAlign,
  table: declareTable,
  methods: declareMethods,
  export: declareExport,
  features: declareFeatures,
  train: declareTrain,
  evaluate: declareEvaluate,
  report: declareReport,
  apply: declareApply,
  install: declareInstall,
  praat: declarePraat,
  elan: declareElan,
};

const program = new Command("3pro")
  .description("Marks the prominent words in recorded speech.")
  .version(VERSION)
  .addHelpText("after", "\nExample:\n  3pro detect talk.wav")
  .exitOverride();
// Declaring the commands that do not run would only slow the start.
const [, , named] = process.argv;
for (const declare of Object.hasOwn(COMMANDS, named) ? [COMMANDS[named]] : Object.values(COMMANDS)) declare(program);

// `print` reports a failed write, and without a listener Node would also crash on it.
process.stdout.on("error", () => {});
program.parseAsync().catch(fail);

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  console.error(`3pro: ${messageOf(error)}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
