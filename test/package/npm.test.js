import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { publint } from "publint";
import { expect, test, vi } from "vitest";
import { FIXTURES, ROOT, scratchFolder, testWith } from "../support/environment.js";
import { BUNDLED, filesIn, filesWithBuildPaths, licensedIn, madeOnce, SLOW } from "./support.js";

vi.setConfig({ testTimeout: SLOW });

const PROGRAM = `
  import { detect, InputError, type Model, type Result, VERSION } from "3pro";
  detect("example.TextGrid", { method: "plus" }).then((result: Result) => {
    const words: string[] = result.tiers[0].units.filter((unit) => unit.prominent).map((unit) => unit.label);
    console.log(VERSION.length > 0, new InputError("").name, words.join(" "));
  });
  // @ts-expect-error: there is no such method
  export const wrongMethod = () => detect("example.wav", { method: "none" });
  // @ts-expect-error: a model is not of type any
  export const wrongModel: Model = 1;`;

/** Packing builds, which must not disturb the `dist/` that other tests are running. */
function copyCheckout(folder) {
  const leftOut = [".git", "node_modules", "dist", "release"].map((name) => join(ROOT, name));
  cpSync(ROOT, folder, { recursive: true, filter: (path) => !leftOut.includes(path) });
  return folder;
}

const tarball = madeOnce(async (folder) => {
  const cwd = copyCheckout(join(folder, "checkout"));
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  const { stdout } = await execa("npm", ["pack", "--silent", "--pack-destination", folder], { cwd });
  return join(folder, stdout.split("\n").at(-1));
});

async function gitUrl() {
  const cwd = copyCheckout(join(scratchFolder(), "repository"));
  const git = execa({ cwd, env: { GIT_CONFIG_GLOBAL: "/dev/null" } });
  await git`git init`;
  await git`git add .`;
  await git`git -c user.name=test -c user.email=test@example.invalid commit -m Test`;
  return `git+${pathToFileURL(cwd)}`;
}

/** A project outside the checkout, whose only dependency is 3PRO. */
async function projectWith(source) {
  const project = join(scratchFolder(), "mon étude");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  await execa("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source], { cwd: project });
  for (const name of ["example.wav", "example.TextGrid"]) cpSync(join(FIXTURES, name), join(project, name));
  return project;
}

async function expectToWork(project) {
  const run = execa({ cwd: project, env: { HOME: project, XDG_CONFIG_HOME: "" } });
  const command = join(project, "node_modules/.bin/3pro");
  await run(command, ["detect", "example.wav"]);
  expect(readFileSync(join(project, "example.prominence.TextGrid"), "utf8")).toContain('"prominence"');

  const plugin = join(project, "preferences/plugin_3pro");
  mkdirSync(plugin, { recursive: true });
  writeFileSync(join(plugin, "mine.praat"), "");
  await run(command, ["install", "praat", "--dir", "preferences"]);
  expect(filesIn(plugin)).toEqual(expect.arrayContaining(["setup.praat", "dist/3pro.cjs", "mine.praat"]));

  for (const name of ["import.mts", "require.cts"]) writeFileSync(join(project, name), PROGRAM);
  const tsc = (flags) => run(join(ROOT, "node_modules/.bin/tsc"), ["--strict", ...flags.split(" ")]);
  await tsc("--module preserve --moduleResolution bundler --noEmit import.mts");
  await tsc("--module nodenext import.mts require.cts");
  for (const name of ["import.mjs", "require.cjs"]) {
    expect((await run(process.execPath, [name])).stdout).toMatch(/^true InputError .*yellow/);
  }
}

test("the packed package gives the command, the plugin and a typed library", async () => {
  await expectToWork(await projectWith(await tarball()));
});

testWith("git")("a git URL gives the same", async () => {
  await expectToWork(await projectWith(await gitUrl()));
});

test("the package holds what it needs with the licences, and nothing else", async () => {
  const modules = join(await projectWith(await tarball()), "node_modules");
  const needed = /^(\.package-lock\.json|\.bin\/3pro|3pro\/(package\.json|README\.md|LICENSE|CITATION\.cff))$/;
  const built = /^3pro\/(dist\/.*\.(cjs|json|txt)|dist\/types\/index\.d\.cts|plugin_3pro\/.*\.praat)$/;
  expect(filesIn(modules).filter((path) => !needed.test(path) && !built.test(path))).toEqual([]);
  expect(licensedIn(join(modules, "3pro/dist"))).toEqual(expect.arrayContaining(BUNDLED));
  expect(filesWithBuildPaths(join(modules, "3pro"))).toEqual([]);
});

test("publint finds nothing to warn of", async () => {
  const pack = { tarball: new Uint8Array(readFileSync(await tarball())).buffer };
  expect((await publint({ pack, level: "warning" })).messages).toEqual([]);
});
