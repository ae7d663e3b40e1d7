import { defineConfig } from "vitest/config";
import { base64Imports } from "./scripts/bundle.ts";

export default defineConfig({
  plugins: [base64Imports],
  test: {
    server: { deps: { inline: [/\?base64$/] } },
    include: ["test/**/*.test.js"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
