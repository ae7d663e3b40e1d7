import { chmodSync, existsSync, mkdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test, vi } from "vitest";
import { start } from "../elan/support.js";
import { createUser, detect, markedWords, OPEN_EXAMPLE, runScript, WAV } from "../praat/support.js";
import { findProgram, ROOT, testWith } from "../support/environment.js";
import { BUNDLED, filesWithBuildPaths, licensedIn, madeOnce, SLOW } from "./support.js";

vi.setConfig({ testTimeout: SLOW });

const script = (name, ...args) => execa("tsx", [`scripts/${name}.ts`, ...args], { cwd: ROOT, preferLocal: true });
const zip = madeOnce(async (folder) => (await script("package", folder)).stdout);

/** A user who has unzipped the download into a folder of their home, and whose PATH has no Node. */
async function userWithDownload(folder) {
  const user = createUser();
  await execa("unzip", [await zip(), "-d", user.path(folder)]);
  mkdirSync(user.path("bin"));
  symlinkSync(findProgram("chmod"), user.path("bin/chmod"));
  return { user, plugin: user.path(folder, "plugin_3pro"), env: { PATH: user.path("bin") } };
}

async function expectToDetect(user, plugin, env) {
  const grid = await user.gridAfter(`${OPEN_EXAMPLE}\nplusObject: sound\n${detect({ plugin })}`, env);
  expect(markedWords(grid)).toContain("yellow");
}

const loseExecuteBit = (plugin) => chmodSync(join(plugin, "bin/3pro"), 0o644);

// A distribution's own Node needs that distribution's libraries, so it makes no download.
const canPackage = !process.config.variables.node_shared_openssl;

describe.runIf(canPackage)("the zip (needs an official build of Node)", () => {
  test("passes the release's smoke test", async () => {
    const { stdout } = await script("smoke-test", await zip());
    expect(stdout).toContain("ok: installs itself for Praat");
  });

  testWith("unzip")("holds an executable, the licences of its parts, and no path of this machine", async () => {
    const { plugin } = await userWithDownload("Downloads");
    expect(statSync(join(plugin, "bin/3pro")).mode & 0o777).toBe(0o755);
    expect(licensedIn(plugin)).toEqual(expect.arrayContaining(["Node.js", ...BUNDLED]));
    expect(licensedIn(plugin)).not.toContain("vitest");
    expect(filesWithBuildPaths(plugin)).toEqual([]);
  });

  testWith("unzip", "praat")("works in Praat's preferences folder, after the execute bit is lost", async () => {
    const { user, plugin, env } = await userWithDownload(".praat-dir");
    loseExecuteBit(plugin);
    await expectToDetect(user, plugin, env);
  });

  testWith("unzip", "praat")("upgrades a plugin through install.praat, and can then be deleted", async () => {
    const { user, plugin, env } = await userWithDownload("Téléchargements 2");
    const installed = user.path(".praat-dir/plugin_3pro");
    mkdirSync(installed, { recursive: true });
    writeFileSync(join(installed, "mine.praat"), "");
    loseExecuteBit(plugin);
    expect(await user.run(runScript(join(plugin, "install.praat")), env)).toContain("Restart Praat");
    rmSync(plugin, { recursive: true });
    expect(existsSync(join(installed, "mine.praat"))).toBe(true);
    await expectToDetect(user, installed, env);
  });

  testWith("unzip")("works in ELAN's extensions folder, and says so when its program is missing", async () => {
    const { plugin } = await userWithDownload("extensions");
    loseExecuteBit(plugin);
    const { lines, tiers } = await start(plugin, { audio: WAV });
    expect(lines.at(-1)).toBe("RESULT: DONE.");
    expect(tiers().prominence.map(([, , label]) => label)).toContain("P");
    rmSync(join(plugin, "bin"), { recursive: true });
    expect((await start(plugin, { audio: WAV })).report).toMatch(/Unzip the download.*\nRESULT: FAILED\.$/);
  });
});
