/** Where the single executable starts. Node gives it stored bytecode, so it needs no loader like `src/cli/start.ts`. */
import { tuneEngine } from "../../src/cli/engine-settings.js";

tuneEngine();
import("../../src/cli/main.js");
