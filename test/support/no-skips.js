/** With REQUIRE_ALL_TESTS, a skipped test fails the run. Its value `without-shared` excuses those that need `../shared`. */
export const noSkips = {
  onTestRunEnd(modules) {
    const requirement = process.env.REQUIRE_ALL_TESTS;
    if (!requirement) return;
    const isExcused = ({ name }) => requirement === "without-shared" && name.endsWith("(needs shared)");
    const skipped = modules.flatMap(({ children }) => [...children.allTests("skipped")]);
    for (const { fullName } of skipped.filter((test) => !isExcused(test))) {
      console.error(`Skipped, though every test is required: ${fullName}`);
      process.exitCode = 1;
    }
  },
};
