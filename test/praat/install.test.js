import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { COMMAND, FIXTURES, findProgram, ROOT, testWith } from "../support/environment.js";
import { createUser, detect, markedWords, OPEN_EXAMPLE, PLUGIN, runScript } from "./support.js";

const praatTest = testWith("praat");
const isLinux = process.platform === "linux";
const INSTALLED = ".praat-dir/plugin_3pro";
const IN_PRAAT_7 = ".config/praat/plugin_3pro";

async function expectToWork(user, plugin, env) {
  const grid = await user.gridAfter(`${OPEN_EXAMPLE}\nplusObject: sound\n${detect({ plugin })}`, env);
  expect(markedWords(grid)).toContain("yellow");
}

/** A PATH with the system's tools and no Node, as for a Praat started from the Dock. */
function withoutNode(user) {
  mkdirSync(user.path("bin"));
  symlinkSync(findProgram("chmod"), user.path("bin/chmod"));
  return { PATH: user.path("bin") };
}

function plant(folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "obsolete.praat"), "");
}

describe.runIf(isLinux)("3pro install praat", () => {
  praatTest("leaves a plugin that needs neither the package nor Node on the PATH", async () => {
    const user = createUser();
    for (const name of ["dist", "plugin_3pro"]) cpSync(join(ROOT, name), user.path("npx", name), { recursive: true });
    await execa(process.execPath, [user.path("npx/dist/3pro.cjs"), "install", "praat"], { env: user.env });
    rmSync(user.path("npx"), { recursive: true });
    await expectToWork(user, user.path(INSTALLED), withoutNode(user));
  });

  praatTest("leaves a plugin that survives an upgrade of Node", async () => {
    const user = createUser();
    await user.command("install", "praat");
    writeFileSync(user.path(INSTALLED, "node-path.txt"), "/gone/node");
    await expectToWork(user, user.path(INSTALLED));
  });

  test("replaces an older plugin and a copy that would hide it from Praat 7, and no other plugin", async () => {
    const user = createUser();
    for (const folder of [INSTALLED, IN_PRAAT_7, ".praat-dir/plugin_other"]) plant(user.path(folder));
    const { stderr } = await user.command("install", "praat");
    expect(stderr).toContain("Praat 7");
    expect(readdirSync(user.path(INSTALLED))).not.toContain("obsolete.praat");
    expect(readdirSync(user.path(".praat-dir")).sort()).toEqual(["plugin_3pro", "plugin_other"]);
    expect(existsSync(user.path(IN_PRAAT_7))).toBe(false);
  });

  test("run from the installed copy, keeps that copy", async () => {
    const user = createUser();
    await user.command("install", "praat");
    await execa(process.execPath, [user.path(INSTALLED, "dist/3pro.cjs"), "install", "praat"], { env: user.env });
    expect(readdirSync(user.path(INSTALLED))).toEqual(expect.arrayContaining(["setup.praat", "dist"]));
  });

  test("is undone by uninstall, in the usual folders or a given one", async () => {
    const user = createUser();
    plant(user.path(IN_PRAAT_7));
    await user.command("install", "praat", "--dir", user.path("prefs"));
    expect(existsSync(user.path("prefs/plugin_3pro/setup.praat"))).toBe(true);
    await user.command("uninstall", "praat", "--dir", user.path("prefs"));
    expect([readdirSync(user.path("prefs")), existsSync(user.path(IN_PRAAT_7))]).toEqual([[], true]);
    await user.command("uninstall", "praat");
    expect(existsSync(user.path(IN_PRAAT_7))).toBe(false);
    expect((await user.command("uninstall", "praat")).stderr).toContain("not installed");
  });

  test("says why a folder cannot be used, and refuses an unknown program", async () => {
    const user = createUser();
    writeFileSync(user.path("file"), "");
    const { exitCode, stderr } = await user.command("install", "praat", "--dir", user.path("file"));
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/^3pro: Cannot write .*file/)]);
    expect((await user.command("install", "audacity")).exitCode).toBe(2);
  });

  praatTest("is all that the manual's script needs", async () => {
    const user = createUser();
    await user.command("install", "praat");
    cpSync(FIXTURES, user.path("fixtures"), { recursive: true });
    await user.run(/```praat\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/praat.md"), "utf8"))[1]);
    expect(markedWords(await user.readGrid("example.prominence.TextGrid"))).toContain("yellow");
    expect(existsSync(user.path("example.png"))).toBe(true);
  });

  praatTest("can be done by opening install.praat", async () => {
    const user = createUser();
    expect(await user.run(runScript(join(PLUGIN, "install.praat")))).toContain("Restart Praat");
    await expectToWork(user, user.path(INSTALLED));
  });
});

describe.runIf(isLinux)("the plugin", () => {
  praatTest("prefers its own executable, and restores the execute bit", async () => {
    const user = createUser();
    cpSync(PLUGIN, user.path("unzipped"), { recursive: true });
    mkdirSync(user.path("unzipped/bin"));
    writeFileSync(user.path("unzipped/bin/3pro"), `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"\n`, {
      mode: 0o644,
    });
    await expectToWork(user, user.path("unzipped"), withoutNode(user));
  });

  praatTest("works as a link to a built checkout", async () => {
    const user = createUser();
    symlinkSync(PLUGIN, user.path("plugin_3pro"));
    await expectToWork(user, user.path("plugin_3pro"));
  });

  praatTest("takes the path for Windows before Praat 6.4.44, with sh in the place of cmd", async () => {
    const user = createUser();
    await user.command("install", "praat");
    for (const path of ["launch", "request"].map((name) => user.path(INSTALLED, `lib/${name}.praat`))) {
      const script = readFileSync(path, "utf8")
        .replace(/\bwindows\b/g, "1")
        .replace(/praatVersion(?!\$)/g, "6443")
        .replaceAll("runSubprocess:", "DoesNothing:")
        .replace(/runSystem: (.*)/, (_, line) => `runSystem: replace_regex$ (${line}, "^""(.*)""$", "\\1", 1)`);
      writeFileSync(path, script);
    }
    await expectToWork(user, user.path(INSTALLED), { TEMP: user.env.TMPDIR, TMPDIR: "/unused" });
  });

  praatTest("says so when it was copied without the program", async () => {
    const user = createUser();
    cpSync(PLUGIN, user.path("copy"), { recursive: true });
    const { stderr } = await user.attempt(
      `${OPEN_EXAMPLE}\nplusObject: sound\n${detect({ plugin: user.path("copy") })}`,
    );
    expect(stderr).toMatch(/The program is missing.*3pro install praat/);
  });
});
