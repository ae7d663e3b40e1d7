/** The library gives what the command gives. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { annotate, exportResults, methods, table } from "../../src/index.js";
import { corpusFiles, edit, folderWith, unmarkOne } from "../batch/support.js";
import { run3pro } from "../support/environment.js";

async function correctedCorpus() {
  const folder = join(folderWith(corpusFiles(2)), "corpus");
  const { outcomes } = await annotate([folder], { jobs: 1 });
  edit(outcomes[0].resultPath, unmarkOne);
  return folder;
}

test("table gives the command's rows, with the user's corrections, and needs no file", async () => {
  const folder = await correctedCorpus();
  const { rows, failures } = await table([folder], { jobs: 1 });
  expect(failures).toEqual([]);
  expect(rows.filter(({ prominent, detected }) => prominent !== detected)).toHaveLength(1);
  const output = join(folder, "words.json");
  await run3pro(["table", folder, "--output", output]);
  expect(rows).toEqual(JSON.parse(readFileSync(output, "utf8"), (_, value) => value ?? undefined));
});

test("exportResults gives the text that the command prints", async () => {
  const folder = await correctedCorpus();
  const { text } = await exportResults([folder], { format: "ssml" });
  expect(text).toContain("<emphasis");
  expect(text.trimEnd()).toBe((await run3pro(["export", folder, "--format", "ssml"])).stdout.trimEnd());
});

test("methods gives the paragraph that the command prints", async () => {
  const folder = await correctedCorpus();
  const { text } = await methods([folder], { jobs: 1 });
  expect(text).toContain("2 recordings");
  expect(text.trimEnd()).toBe((await run3pro(["methods", folder])).stdout.trimEnd());
});
