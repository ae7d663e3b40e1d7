/** What the tests need from the machine. A test that lacks something is skipped by name, which fails `.ci/run`. */
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { execa } from "execa";
import { onTestFinished, test } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const SHARED = resolve(ROOT, "../shared");
export const FIXTURES = join(ROOT, "fixtures");
export const COMMAND = join(ROOT, "dist/3pro.cjs");

export function findProgram(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

/** `test`, for a case that needs programs on the PATH or, as "shared", the reference material. */
export function testWith(...needs) {
  const missing = needs.filter((need) => !(need === "shared" ? existsSync(SHARED) : findProgram(need)));
  if (missing.length === 0) return test;
  return (name, body) => test.skip(`${name} (needs ${missing.join(" and ")})`, body);
}

/** An empty folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "3pro-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the built command. A failure shows in `exitCode` and does not throw. */
export function run3pro(args, options = {}) {
  return execa(process.execPath, [COMMAND, ...args], { reject: false, ...options });
}
