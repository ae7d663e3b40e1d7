import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { replacePlugin } from "../../src/hosts/praat/plugin-folder.js";
import { filesIn } from "../package/support.js";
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

/** A plugin as version 0.1 left it, with further files. */
function plant(folder, files = {}) {
  for (const [name, text] of Object.entries({ "setup.praat": "old", "lib/align.praat": "", ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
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

  test("upgrades an older plugin and a copy that would hide it from Praat 7, and no other plugin", async () => {
    const user = createUser();
    for (const folder of [INSTALLED, IN_PRAAT_7, ".praat-dir/plugin_other"])
      plant(user.path(folder), { "3pro.cmdi": "", "README.txt": "", "bin/3pro": "" });
    await user.command("install", "praat");
    for (const folder of [INSTALLED, IN_PRAAT_7]) {
      expect(user.readText(`${folder}/setup.praat`)).toContain("Add menu command");
      expect(filesIn(user.path(folder)).filter((name) => /lib.align|README|bin.3pro/.test(name))).toEqual([]);
    }
    expect(readdirSync(user.path(".praat-dir")).sort()).toEqual(["plugin_3pro", "plugin_other"]);
    expect(user.readText(".praat-dir/plugin_other/setup.praat")).toBe("old");
  });

  test("keeps the user's own and edited files through upgrades and an uninstall", async () => {
    const user = createUser();
    const own = {
      "README.txt": "about my models",
      "my model.json": "model",
      "lib/mine.praat": "script",
      "dist/notes/é.txt": "notes",
    };
    plant(user.path(INSTALLED), own);
    await user.command("install", "praat");
    writeFileSync(user.path(INSTALLED, "setup.praat"), "edited");
    expect((await user.command("install", "praat")).stderr).toContain("setup.praat is now setup-yours.praat");
    await user.command("uninstall", "praat");
    const left = filesIn(user.path(INSTALLED)).map((name) => [name, user.readText(`${INSTALLED}/${name}`)]);
    expect(Object.fromEntries(left)).toEqual({ ...own, "setup-yours.praat": "edited" });
  });

  test("keeps the old plugin when the new one cannot be copied", async () => {
    const user = createUser();
    plant(user.path(INSTALLED));
    await expect(replacePlugin(user.path(INSTALLED), (draft) => cp("/no/such/plugin", draft))).rejects.toThrow();
    expect([readdirSync(user.path(".praat-dir")), user.readText(`${INSTALLED}/setup.praat`)]).toEqual([
      ["plugin_3pro"],
      "old",
    ]);
  });

  test("finds the user's files after an upgrade that was killed halfway", async () => {
    const user = createUser();
    plant(user.path(".praat-dir/3pro-former"), { "mine.json": "model" });
    await user.command("install", "praat");
    expect(user.readText(`${INSTALLED}/mine.json`)).toBe("model");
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
    const info = await user.run(runScript(join(PLUGIN, "install.praat")));
    await expectToWork(user, /^Installed 3PRO \S+ in (.*)\.\nRestart Praat/.exec(info)[1]);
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
