import { expect, test } from "vitest";
import { boundariesOn } from "../../src/annotation/boundary-reference.js";
import { annotate, evaluate } from "../../src/index.js";
import { run3pro } from "../support/environment.js";
import { CORPUS, copyOfCorpus } from "./support.js";

/** Six words, with a pause after the second. Phrases end after the second, the fourth and the last. */
const words = [0, 1, 3, 4, 5, 6].map((start) => ({ start, end: start + 1 }));
const intervals = (...items) => ({
  kind: "interval",
  annotations: items.map(([start, end, label]) => ({ start, end, label })),
});
const onEachWord = (...labels) => intervals(...words.map(({ start, end }, i) => [start, end, labels[i]]));
const points = (...items) => ({ ...intervals(...items.map(([time, label]) => [time, time, label])), kind: "point" });

test.each([
  ["phrases", intervals([0, 2, "one two"], [2, 3, ""], [3, 5.04, "IP"], [5.04, 7, "IP"])],
  ["numbered phrases", intervals([0, 2, "2"], [3, 5, "3"], [5, 7, "4"])],
  ["break indices at points", points([1, "1"], [2, "4"], [3.98, "2p"], [5.01, "3-"], [6, "0"], [7, "4"])],
  ["break indices with a stray label", points([1, "X"], [2, "4"], [4, "1"], [5, "3"], [6, "1"], [7, "4"])],
  ["break indices on words", onEachWord("1", "4", "2", "3", "1", "4")],
  ["tones", points([0.5, "H*"], [1.99, "L-L%"], [3, "%H"], [3.5, "L+H*"], [4.99, "H-"], [6.99, "L-H%"])],
  ["points, one of them in the pause", points([2.7, ""], [5, "|"], [7, ""])],
  ["marks on words", onEachWord("", "B", "", "B", "", "B")],
  ["ones and zeros", onEachWord("0", "1", "0", "1", "0", "1")],
])("a tier of %s gives the words that end a phrase", (_, tier) => {
  const { levelOf, leavesOut, covers } = boundariesOn({ name: "breaks", ...tier }, { words });
  expect(words.slice(0, -1).map(levelOf)).toEqual([0, 2, 0, 2, 0]);
  expect(words.map(leavesOut)).toEqual([false, false, false, false, false, true]);
  expect(
    [
      { start: 0, end: 2 },
      { start: 3, end: 7 },
    ].map(covers),
  ).toEqual([true, true]);
});

test("a short file whose break indices are all 1 has no boundary", () => {
  const { levelOf } = boundariesOn({ name: "breaks", ...points([1, "1"], [2, "1"]) }, { words: words.slice(0, 3) });
  expect(words.slice(0, 2).map(levelOf)).toEqual([0, 0]);
});

test("the phrases that detect wrote, read back, agree in full", async () => {
  const folder = copyOfCorpus();
  await annotate([folder], { boundaries: true, jobs: 1 });
  const { task, methods } = await evaluate([folder], { reference: ["phrases"], boundaries: true });
  expect(task).toBe("boundaries");
  expect(methods.boundaries).toMatchObject({ kappa: 1, auc: 1 });
});

test("the command scores boundaries beside the pause, and refuses the options of prominence", async () => {
  const command = (...more) => run3pro(["evaluate", CORPUS, "--boundaries", "--reference", "sentences", ...more]);
  const { stdout } = await command();
  expect(stdout).toMatch(/^boundaries +built-in/m);
  expect(stdout).toMatch(/^pause +baseline +1.000/m);
  expect(await command("--refit")).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--refit is for") });
});
