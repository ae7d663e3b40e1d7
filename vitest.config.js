import { defineConfig } from "vitest/config";
import { base64Imports } from "./scripts/bundle.ts";
import { noSkips } from "./test/support/no-skips.js";

export default defineConfig({
  plugins: [base64Imports],
  test: {
    server: { deps: { inline: [/\?base64$/] } },
    include: ["test/**/*.test.js"],
    reporters: ["default", noSkips],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
