import { join } from "node:path";
import { expect } from "vitest";
import { run3pro, SHARED, testWith } from "../support/environment.js";

async function evaluate(set, ...options) {
  const { stdout } = await run3pro([
    "evaluate",
    join(SHARED, "speech", set),
    "--reference",
    "gold",
    "--json",
    ...options,
  ]);
  return JSON.parse(stdout).methods;
}

testWith("shared")(
  "word and syllable systems agree with listeners on German speakers that they have not heard",
  async () => {
    // At the given times, so that refitting the aligner moves nothing here.
    const options = ["--method", "svm,ldcrf", "--fold-count", "2", "--trust-annotation"];
    const { svm, ldcrf, duration } = await evaluate("de-emodb", ...options);
    expect(svm.kappa).toBeGreaterThan(0.7);
    expect(ldcrf.kappa).toBeGreaterThan(duration.kappa + 0.05);
  },
);

testWith("shared")("the forest finds four in five foci of English speakers that it has not heard", async () => {
  const { forest } = await evaluate("focus-expresso", "--method", "forest", "--focus");
  expect(forest.topWord).toBeGreaterThan(0.8);
});
