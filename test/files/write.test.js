import {
  chmodSync,
  chownSync,
  existsSync,
  readFileSync,
  statSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { MODEL, PAGE } from "../../src/files/destination.js";
import { writeTable } from "../../src/files/table.js";
import { writeUserFile } from "../../src/files/write.js";
import { TABLE } from "../../src/tables/table-kind.js";
import { detect, folderWith, PAIR, snapshot } from "../batch/support.js";
import { COMMAND, testWith } from "../support/environment.js";

const FRAMES = { columns: ["time", "f0", "energy", "tilt", "surprisal"], rows: [[0, 1, 2, 3, "é"]] };

describe("a file that exists", () => {
  test.each([
    [MODEL, '{"format":"3pro-model","version":1}', '{"speakers": [], "format": "3pro-model"}'],
    [PAGE, '<head><meta name="generator" content="3PRO">', "<title>Notes on 3PRO</title>"],
    [PAGE, '<link rel="icon" href="data:,">\n<title>talk · 3PRO report</title>', "<p>3PRO report</p>"],
  ])("is replaced if it is $noun of ours or empty, and otherwise only on request", async (kind, ours, theirs) => {
    const folder = folderWith({ ours, theirs, empty: "" });
    const write = (name, replace) => writeUserFile({ path: join(folder, name), kind, replace }, "new");
    await Promise.all([write("ours"), write("empty")]);
    await expect(write("theirs")).rejects.toThrow(/theirs exists.*--replace/);
    expect(snapshot(folder)).toEqual({ ours: "new", theirs, empty: "new" });
    await write("theirs", true);
    expect(snapshot(folder).theirs).toBe("new");
  });

  test.each(["csv", "tsv", "json"])("is known for our table as .%s, even without rows", async (type) => {
    const path = join(folderWith({}), `t.${type}`);
    for (const table of [{ ...FRAMES, rows: [] }, FRAMES, FRAMES]) await writeTable({ path, kind: TABLE }, table);
    expect(readFileSync(path, "utf8").startsWith("\ufeff")).toBe(type === "csv");
    writeFileSync(path, readFileSync(path, "utf8").replace("energy", "age"));
    await expect(writeTable({ path, kind: TABLE }, FRAMES)).rejects.toThrow("--replace");
  });

  test("is never replaced if it is a source, under any name, or is named like a recording or an annotation", async () => {
    const folder = folderWith({ "in.json": "mine", "a.TextGrid": "mine", "a.wav": "mine" });
    symlinkSync("in.json", join(folder, "link.json"));
    for (const name of ["in.json", "link.json", "a.TextGrid", "a.wav"]) {
      const destination = { path: join(folder, name), kind: MODEL, replace: true, sources: [join(folder, "in.json")] };
      await expect(writeUserFile(destination, "new")).rejects.toThrow(name);
      expect(readFileSync(destination.path, "utf8")).toBe("mine");
    }
  });

  test.each([
    ["the content fails midway", {}, () => Promise.reject(new Error("midway")), "midway"],
    ["it does not read back", { readBack: (bytes) => Promise.reject(new Error(`bad ${bytes}`)) }, () => {}, "bad new"],
    ["someone saves it meanwhile", {}, (folder) => writeFileSync(join(folder, "a.eaf"), "saved"), "changed it"],
    ["ELAN opens it meanwhile", {}, (folder) => writeFileSync(join(folder, "~a.eaf.lock"), ""), "open in ELAN"],
  ])("stays, and no draft does, when %s", async (_, rules, meanwhile, message) => {
    const folder = folderWith({ "a.eaf": "old" });
    async function* content() {
      yield "new";
      await meanwhile(folder);
    }
    const writing = { path: join(folder, "a.eaf"), readAs: Buffer.from("old"), ...rules };
    await expect(writeUserFile(writing, content())).rejects.toThrow(message);
    const { "a.eaf": text, "~a.eaf.lock": _lock, ...rest } = snapshot(folder);
    expect([text, rest]).toEqual([expect.stringMatching(/old|saved/), {}]);
  });

  test("waits while another run has its turn, and then sees what that wrote", async () => {
    const folder = folderWith({ a: "old" });
    const lock = join(folder, ".a.3pro-draft-lock");
    async function* content() {
      writeFileSync(lock, "");
      setTimeout(() => {
        writeFileSync(join(folder, "a"), "theirs");
        unlinkSync(lock);
      }, 50);
      yield "ours";
    }
    await expect(writeUserFile({ path: join(folder, "a"), readAs: Buffer.from("old") }, content())).rejects.toThrow(
      "changed it",
    );
  });
});

describe("a new file", () => {
  test.each([
    [[0o644, 0o444], 0o644],
    [[0o644, 0o600], 0o600],
    [[0o640, 0o660], 0o640],
    [[0o640, 0o400], 0o600],
  ])("is no more readable than sources with the modes %j, nor is one that it replaces", async (modes, expected) => {
    const folder = folderWith({ 0: "", 1: "", old: "text" });
    for (const [name, mode] of Object.entries({ ...modes, old: 0o644 })) chmodSync(join(folder, name), mode);
    for (const name of ["new", "old"]) {
      await writeUserFile(
        { path: join(folder, name), replace: true, sources: [join(folder, "0"), join(folder, "1")] },
        "x",
      );
      expect(statSync(join(folder, name)).mode & 0o777).toBe(name === "new" ? expected & ~process.umask() : expected);
    }
  });

  test.skipIf(process.getuid() !== 0)("goes to the group that may read its source", async () => {
    const folder = folderWith({ source: "" });
    chmodSync(join(folder, "source"), 0o640);
    chownSync(join(folder, "source"), 0, 4321);
    await writeUserFile({ path: join(folder, "new"), sources: [join(folder, "source")] }, "x");
    expect(statSync(join(folder, "new")).gid).toBe(4321);
  });
});

test.skipIf(!existsSync("/dev/full"))("a full disk is called that", async () => {
  await expect(writeUserFile({ path: "/dev/full" }, "text")).rejects.toThrow(/the disk is full/);
});

testWith("bash")("standard output that is cut short is a failure, unless its reader has seen enough", async () => {
  const cwd = folderWith(PAIR);
  const shell = execa({ cwd, reject: false, env: { NODE: process.execPath, COMMAND } });
  const run = (script) => shell("bash", ["-o", "pipefail", "-c", script.replace("3pro", '"$NODE" "$COMMAND"')]);
  for (const script of ["ulimit -f 1; 3pro features a.wav >cut", "3pro detect a.wav --show >/dev/full"]) {
    expect(await run(script)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("Cannot write standard output"),
    });
  }
  expect(await run("3pro features a.wav | true")).toMatchObject({ exitCode: 0, stderr: "" });
});

test.each([
  [3, undefined],
  [Infinity, "Close it there"],
])("on Windows, a file that is open for %d tries is waited for briefly", async (tries, message) => {
  const cwd = folderWith({
    ...PAIR,
    "open.cjs": `const fs = require("node:fs");
      const { renameSync } = fs;
      let left = ${tries};
      fs.renameSync = (...paths) => {
        Object.defineProperty(process, "platform", { value: "win32" });
        if (left-- > 0) throw Object.assign(new Error("EPERM"), { code: "EPERM", syscall: "rename" });
        renameSync(...paths);
      };`,
  });
  const { stderr } = await detect(cwd, "a.wav", { env: { NODE_OPTIONS: "--require ./open.cjs" } });
  expect(stderr).toContain(message ?? "Wrote");
  expect(Object.keys(snapshot(cwd)).length).toBe(message ? 2 : 3);
});
