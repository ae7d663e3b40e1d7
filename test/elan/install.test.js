import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { recognizerFiles } from "../../src/hosts/elan/extension.js";
import { extensionsFolders } from "../../src/hosts/elan/folders.js";
import { COMMAND, FIXTURES, run3pro, scratchFolder } from "../support/environment.js";
import { elementsOf, install, start } from "./support.js";

const audio = join(FIXTURES, "example.wav");

/** A copy of the built command in another folder. */
function commandIn(folder) {
  cpSync(dirname(COMMAND), folder, { recursive: true });
  return join(folder, "3pro.cjs");
}

test("the CMDI file holds nothing that ELAN would drop or hide", async () => {
  const folder = await install();
  const elements = elementsOf(readFileSync(join(folder, "3pro.cmdi"), "utf8"));
  const all = (...names) => elements.filter(({ element }) => names.includes(element));
  expect(elements[0]).toMatchObject({ element: "CMD", xmlns: "http://www.clarin.eu/cmd/", CMDVersion: "1.1" });
  const [{ recognizerType, runLinux, runMac, runWin }] = all("recognizer");
  expect(recognizerType).toBe("local");
  const named = [runLinux, runMac, runWin, all("documentation")[0].text].map((command) => command.split(" ").at(-1));
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(named));
  expect(all("output")).toMatchObject([{ type: "tier", optional: "false" }]);
  expect(all("input").filter(({ optional }) => optional === "false")).toMatchObject([{ type: "audio" }]);
  expect(all("input", "output", "numparam", "textparam").filter(({ info }) => !info)).toEqual([]);
  expect(all("numparam").map(({ text }) => text)).toContain("offset");
  for (const { min, max, default: preset } of all("numparam")) {
    expect(+min < +max && +min <= +preset && +preset <= +max).toBe(true);
  }
  for (const { convoc, default: preset } of all("textparam")) expect(convoc.split(" ")).toContain(preset);
});

test("3PRO starts from a path with spaces, quotes and a dollar, and its removal is explained", async () => {
  const home = join(scratchFolder(), `l'été "$HOME" 100%`);
  const extensions = join(scratchFolder(), "extensions");
  await execa(process.execPath, [commandIn(home), "install", "elan", "--dir", extensions]);
  chmodSync(join(extensions, "3pro/run.sh"), 0o644);
  expect((await start(join(extensions, "3pro"), { audio })).lines.at(-1)).toBe("RESULT: DONE.");
  rmSync(home, { recursive: true });
  const { lines } = await start(join(extensions, "3pro"), { audio });
  expect(lines).toEqual([expect.stringContaining("3pro install elan"), "RESULT: FAILED."]);
});

test("the Windows script quotes its paths and doubles percent signs", () => {
  const script = recognizerFiles(["C:\\Program Files\\node.exe", "C:\\100% R&D\\3pro.cjs"])["run.bat"];
  expect(script).toContain('\r\n"C:\\Program Files\\node.exe" "C:\\100%% R&D\\3pro.cjs" elan\r\n');
});

test("each ELAN in the home folder is found, in any of its layouts", async () => {
  const home = scratchFolder();
  vi.stubEnv("HOME", home);
  onTestFinished(vi.unstubAllEnvs);
  const layouts = ["ELAN_6.4/lib/app", "elan-7.0/app", "ELAN_7.0.app/Contents/app"];
  const folders = layouts.map((layout) => join(home, "Applications", layout, "extensions"));
  for (const folder of [...folders, join(home, "other/app/extensions")]) mkdirSync(folder, { recursive: true });
  const found = (await extensionsFolders()).filter((folder) => folder.startsWith(home));
  expect(found.sort()).toEqual(folders.toSorted());
  expect(await extensionsFolders(join(home, "Applications/ELAN_6.4"))).toEqual([folders[0]]);
});

test("installing again upgrades, and uninstalling keeps the user's own files", async () => {
  const folder = await install();
  const dir = ["--dir", dirname(folder)];
  writeFileSync(join(folder, "run.sh"), "old");
  writeFileSync(join(folder, "model.json"), "mine");
  await run3pro(["install", "elan", ...dir]);
  expect(readFileSync(join(folder, "run.sh"), "utf8")).toContain("exec");
  await run3pro(["uninstall", "elan", ...dir]);
  expect(readdirSync(folder)).toEqual(["model.json"]);
  rmSync(join(folder, "model.json"));
  await run3pro(["install", "elan", ...dir]);
  await run3pro(["uninstall", "elan", ...dir]);
  expect(existsSync(folder)).toBe(false);
  expect((await run3pro(["uninstall", "elan", ...dir], { all: true })).all).toContain("not installed");
});

test("a read-only installation fails with the way out", async () => {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  mkdirSync(join(folder, "extensions"), 0o555);
  const unprivileged = process.getuid() === 0 ? { uid: 65_534 } : {};
  const args = [commandIn(join(folder, "dist")), "install", "elan", "--dir", join(folder, "extensions")];
  const { exitCode, stderr } = await execa(process.execPath, args, { reject: false, cwd: folder, ...unprivileged });
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/read-only.*sudo/)]);
});
