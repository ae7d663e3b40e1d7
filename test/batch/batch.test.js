import { chmodSync, cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { runBatch } from "../../src/batch/batch.js";
import { COMMAND, ROOT, run3pro, scratchFolder, testWith } from "../support/environment.js";
import { corpusFiles, folderWith, snapshot } from "./support.js";

const detect = (cwd, text, options) => run3pro(["detect", "corpus", ...text.split(" ")], { cwd, ...options });

/** Runs the command so that it sends itself a signal just before, or just after, its n-th rename. */
function interrupted(cwd, text, signal, rename, moment) {
  const hook = join(scratchFolder(), "hook.cjs");
  writeFileSync(
    hook,
    `const fs = require("node:fs");
    const { renameSync } = fs;
    let count = 0;
    function at(moment) {
      if (count !== ${rename} || moment !== "${moment}") return;
      process.kill(process.pid, "${signal}");
      // A batch looks for signals at least once a second.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
    }
    fs.renameSync = (...paths) => (count++, at("before"), renameSync(...paths), at("after"));`,
  );
  return detect(cwd, `${text} --jobs 1`, { env: { NODE_OPTIONS: `--require "${hook}"` } });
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

test("a batch that is killed while it writes leaves only whole files, and a last run completes it", async () => {
  const text = "--in-place --table t.csv";
  const finished = await undisturbed(8, text);
  const folder = folderWith(corpusFiles(8));
  const original = snapshot(folder);
  for (const [moment, changedCount] of [
    ["after", 2],
    ["before", 3],
  ]) {
    expect((await interrupted(folder, text, "SIGKILL", 2, moment)).signal).toBe("SIGKILL");
    const now = snapshot(folder);
    for (const name of Object.keys(finished)) expect([original[name], finished[name]], name).toContain(now[name]);
    expect(Object.keys(original).filter((name) => now[name] !== original[name]).length).toBe(changedCount);
  }
  expect((await detect(folder, text)).exitCode).toBe(0);
  expect(snapshot(folder)).toEqual(finished);
});

test("Ctrl-C ends with a summary and no partial table, and --skip-existing does only the rest", async () => {
  const folder = folderWith(corpusFiles(12));
  const { exitCode, stderr } = await interrupted(folder, "--out-dir out --table t.csv", "SIGINT", 3, "after");
  expect(exitCode).toBe(130);
  expect(existsSync(join(folder, "t.csv"))).toBe(false);
  const left = Number(/Stopped with (\d+) left/.exec(stderr)[1]);
  const rerun = await detect(folder, "--out-dir out --skip-existing");
  expect(rerun).toMatchObject({ exitCode: 0, stderr: expect.stringContaining(`${left} done, ${12 - left} skipped`) });
  expect(Object.keys(snapshot(join(folder, "out"))).length).toBe(13);
});

testWith("sh")("a disk that takes no more leaves every file as it was", async () => {
  const folder = folderWith({ ...corpusFiles(12), "t.csv": "file,tier,utterance,start,end,label,peak,score\n" });
  const before = snapshot(folder);
  for (const place of [[], ["--in-place"]]) {
    const command = [process.execPath, COMMAND, "detect", "corpus", "--table", "t.csv", ...place];
    const run = await execa("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", ...command], { cwd: folder, reject: false });
    expect(run).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/Cannot write corpus.*12 failed/s) });
    expect(snapshot(folder)).toEqual(before);
  }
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

testWith("parallel", "bash")("the manual's GNU parallel example does each input once, and equals one run", async () => {
  const [example] = /^parallel 3pro[^`]*/m.exec(readFileSync(join(ROOT, "docs/corpus.md"), "utf8"));
  const [sharded, whole] = [folderWith(corpusFiles(10)), folderWith(corpusFiles(10))];
  const bin = scratchFolder();
  symlinkSync(COMMAND, join(bin, "3pro"));
  const shell = (cwd, script) =>
    execa("bash", ["-ec", script], { cwd, env: { PATH: bin + delimiter + process.env.PATH } });
  const { stderr } = await shell(sharded, example);
  await shell(whole, example.replace(/^parallel | --shard.*/g, ""));
  expect(stderr.match(/^Wrote results|^2 inputs: 2 done/gm).length).toBe(8);
  expect(snapshot(sharded)).toEqual(snapshot(whole));
  expect(snapshot(sharded)["words.csv"]).toContain("talk9");
  expect((await detect(sharded, "--shard 30/30")).exitCode).toBe(0);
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
