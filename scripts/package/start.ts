/** Where the single executable starts. Node gives it stored bytecode, so it needs no loader like `src/cli/start.ts`. */
import { optimiseLater } from "../../src/cli/compiler-settings.js";

optimiseLater();
import("../../src/cli/main.js");
