import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { expect, test } from "vitest";
import { runBatch } from "../../src/batch/batch.js";
import { seededRandom } from "../../src/common/random.js";
import { writeAtomically } from "../../src/files/write.js";
import { COMMAND, run3pro, testWith } from "../support/environment.js";
import { corpusFiles, folderWith, snapshot } from "./support.js";

const detect = (cwd, text, options) => run3pro(["detect", "corpus", ...text.split(" ")], { cwd, ...options });

async function until(isSo) {
  while (!isSo()) await sleep(1);
}

/** The files that an undisturbed run leaves. */
async function undisturbed(count, text) {
  const folder = folderWith(corpusFiles(count));
  expect((await detect(folder, `${text} --jobs 1`)).exitCode).toBe(0);
  return snapshot(folder);
}

test("results and the table's order do not depend on the threads, or on the rest of the batch", async () => {
  const expected = await undisturbed(90, "--table t.csv");
  const folder = folderWith(corpusFiles(90));
  const threaded = await detect(folder, "--table t.csv --jobs 3");
  expect(threaded).toMatchObject({ exitCode: 0, stderr: expect.not.stringContaining("thread stopped") });
  expect(snapshot(folder)).toEqual(expected);
  const alone = await run3pro(["detect", "corpus/part2/talk50.wav", "--table", "-"], { cwd: folder });
  expect(alone.stderr).toContain("up to date");
  expect(expected["t.csv"]).toContain(alone.stdout.replace(/.*/, ""));
});

test("a batch that is killed at random moments leaves only whole files, and a last run completes it", async () => {
  const finished = await undisturbed(120, "--in-place --table t.csv");
  const folder = folderWith(corpusFiles(120));
  const original = snapshot(folder);
  const changedCount = () =>
    Object.entries(original).filter(([name, text]) => readFileSync(join(folder, name), "utf8") !== text).length;
  const random = seededRandom(1);
  let cutShort = 0;
  for (let round = 0; round < 6 && changedCount() < 120; round++) {
    const before = changedCount();
    const run = detect(folder, "--in-place --table t.csv --jobs 2");
    await until(() => run.exitCode !== null || changedCount() > before);
    await sleep(random() * 20);
    run.kill("SIGKILL");
    if ((await run).isTerminated) cutShort++;
    const now = snapshot(folder);
    for (const name of Object.keys(finished)) expect([original[name], finished[name]], name).toContain(now[name]);
  }
  expect(cutShort).toBeGreaterThan(0);
  expect((await detect(folder, "--in-place --table t.csv")).exitCode).toBe(0);
  expect(snapshot(folder)).toEqual(finished);
});

test("the draft that a killed run left is cleared away by the next", async () => {
  const folder = folderWith({ ...corpusFiles(1), "corpus/part0/.talk0.prominence.TextGrid.3pro-draft-x1": "File ty" });
  await detect(folder, "--jobs 1");
  expect(readdirSync(join(folder, "corpus/part0"))).toEqual([
    "talk0.TextGrid",
    "talk0.prominence.TextGrid",
    "talk0.wav",
  ]);
});

test("Ctrl-C ends with a summary and no partial table, and --skip-existing does only the rest", async () => {
  const folder = folderWith(corpusFiles(300));
  const run = detect(folder, "--out-dir out --table t.csv --jobs 2");
  await until(() => run.exitCode !== null || existsSync(join(folder, "out")));
  run.kill("SIGINT");
  const { exitCode, stderr } = await run;
  expect(exitCode).toBe(130);
  expect(existsSync(join(folder, "t.csv"))).toBe(false);
  const left = Number(/Stopped with (\d+) left/.exec(stderr)[1]);
  const rerun = await detect(folder, "--out-dir out --skip-existing");
  expect(rerun).toMatchObject({ exitCode: 0, stderr: expect.stringContaining(`${left} done, ${300 - left} skipped`) });
  expect(Object.keys(snapshot(join(folder, "out"))).length).toBe(301);
});

testWith("sh")("a disk that takes no more leaves every file as it was", async () => {
  const folder = folderWith({ ...corpusFiles(12), "t.csv": "an earlier table" });
  const before = snapshot(folder);
  for (const place of [[], ["--in-place"]]) {
    const command = [process.execPath, COMMAND, "detect", "corpus", "--table", "t.csv", ...place];
    const run = await execa("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", ...command], { cwd: folder, reject: false });
    expect(run).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/Cannot write corpus.*12 failed/s) });
    expect(snapshot(folder)).toEqual(before);
  }
});

test.skipIf(!existsSync("/dev/full"))("a full disk is called that", async () => {
  await expect(writeAtomically("/dev/full", "text")).rejects.toThrow(/the disk is full/);
});

test.skipIf(!existsSync("/proc"))("a folder that cannot be made is a failure, not a wait", async () => {
  const run = await detect(folderWith(corpusFiles(1)), "--out-dir /proc/results/new", {
    timeout: 30_000,
    killSignal: "SIGKILL",
  });
  expect(run).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("Cannot write") });
});

test("a read-only folder or file fails with the cause, and --out-dir is the way out", async () => {
  const folder = folderWith(corpusFiles(2));
  const before = snapshot(join(folder, "corpus"));
  // Root may write anywhere, so the command runs as nobody, from a copy that nobody can read.
  cpSync(dirname(COMMAND), join(folder, "dist"), { recursive: true });
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const run = (...rest) =>
    execa(process.execPath, ["dist/3pro.cjs", "detect", "corpus", ...rest], { cwd: folder, reject: false, ...user });
  const modes = { ".": 0o777, "corpus/part0": 0o555, "corpus/part1": 0o777, "corpus/part1/talk1.TextGrid": 0o444 };
  for (const [name, mode] of Object.entries(modes)) chmodSync(join(folder, name), mode);
  try {
    expect(await run("--in-place")).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/permission is denied.*2 failed/s),
    });
    expect((await run("--out-dir", "out")).exitCode).toBe(0);
    expect(snapshot(join(folder, "corpus"))).toEqual(before);
  } finally {
    chmodSync(join(folder, "corpus/part0"), 0o755);
  }
});

testWith("parallel")("shards run by GNU parallel do each input once, and together equal one run", async () => {
  const expected = await undisturbed(20, "--out-dir corpus/out");
  const folder = folderWith(corpusFiles(20));
  const command = [process.execPath, COMMAND, ..."detect corpus --out-dir corpus/out --shard {}/3".split(" ")];
  const { stderr } = await execa("parallel", ["--will-cite", "-q", "-j2", ...command, ":::", "1", "2", "3"], {
    cwd: folder,
  });
  expect(stderr.match(/\d+ done, /g).sort()).toEqual(["6 done, ", "7 done, ", "7 done, "]);
  expect(snapshot(folder)).toEqual(expected);
  expect((await detect(folder, "--shard 30/30")).exitCode).toBe(0);
});

test("the library gets each outcome in order, and progress up to 1", async () => {
  const folder = folderWith(corpusFiles(3));
  writeFileSync(join(folder, "corpus/part1/talk1.wav"), "");
  const shares = [];
  const { outcomes, failures } = await runBatch([folder], {}, (share) => shares.push(share));
  expect(outcomes.map(({ status }) => status)).toEqual(["written", "failed", "written"]);
  expect(failures.map(({ path }) => path)).toEqual([outcomes[1].path]);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBeCloseTo(1);
});

test("content that fails midway leaves the old file and no draft", async () => {
  const folder = folderWith({ "page.html": "old" });
  async function* content() {
    yield "new";
    throw new Error("midway");
  }
  await expect(writeAtomically(join(folder, "page.html"), content())).rejects.toThrow("midway");
  expect(snapshot(folder)).toEqual({ "page.html": "old" });
});
