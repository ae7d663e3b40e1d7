/** Runs the plugin under real Praat, in a home and a temporary folder of the test's own. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { readAnnotation } from "../../src/annotation/document.js";
import { FIXTURES, findProgram, ROOT, run3pro, scratchFolder } from "../support/environment.js";

export const PLUGIN = join(ROOT, "plugin_3pro");
export const WAV = join(FIXTURES, "example.wav");
export const TEXTGRID = join(FIXTURES, "example.TextGrid");
export const OPEN_EXAMPLE = `
  sound = Read from file: "${WAV}"
  grid = Read from file: "${TEXTGRID}"`;

export const SAVE_GRID = 'selectObject: grid\nSave as text file: "result.TextGrid"\nwriteFile: "saved", ""';

const FORM_DEFAULTS = {
  tier: "(automatic)",
  method: "3PRO+",
  model: "(none)",
  mark: "prominent words",
  threshold: 0.5,
  newTier: "prominence",
  scoreTier: "no",
  other: "(none)",
};

/** The script line that runs one of the plugin's scripts. */
export function runScript(path, ...args) {
  const literals = [path, ...args].map((arg) => (typeof arg === "string" ? `"${arg.replaceAll('"', '""')}"` : arg));
  return `runScript: ${literals.join(", ")}`;
}

/** The line that runs the script of a menu command. */
export const command = (name, ...args) => runScript(join(PLUGIN, `${name}.praat`), ...args);

let help;

/** What lets a test's own script save files in Praat 7. Earlier versions refuse the flag. */
export async function trustFlags() {
  help ??= execa("praat", ["--help"]);
  return (await help).stdout.match(/--FULL-TRUST/) ?? [];
}

export function detect({ plugin = PLUGIN, transcript = "(none)", ...fields } = {}) {
  return runScript(join(plugin, "detect.praat"), ...Object.values({ ...FORM_DEFAULTS, ...fields }), transcript);
}

export function detectInFolder(folder, fields = {}) {
  return runScript(join(PLUGIN, "folder.praat"), folder, ...Object.values({ ...FORM_DEFAULTS, ...fields }));
}

/** Every path in it has a space, an accent and an apostrophe. */
export function createUser() {
  const home = join(scratchFolder(), "Zoë's home");
  const temporary = join(home, "tmp");
  for (const folder of [temporary, join(home, ".config")]) mkdirSync(folder, { recursive: true });
  const env = {
    HOME: home,
    TMPDIR: temporary,
    XDG_CONFIG_HOME: join(home, ".config"),
    NO_AT_BRIDGE: "1",
    LC_ALL: "C.UTF-8",
  };
  const path = (...names) => join(home, ...names);
  const writeScript = (script) => {
    writeFileSync(path("test.praat"), script);
    return path("test.praat");
  };
  const leftovers = () => readdirSync(temporary).filter((name) => name.startsWith("3pro"));

  /** Runs a script in the home folder, and checks that it leaves no temporary file. */
  async function attempt(script, otherEnv = {}) {
    const options = { env: { ...env, ...otherEnv }, reject: false };
    const result = await execa(findProgram("praat"), [...(await trustFlags()), "--run", writeScript(script)], options);
    expect(leftovers()).toEqual([]);
    return result;
  }

  /** The same for a script that must succeed. Resolves to the Info window's text. */
  async function run(script, otherEnv) {
    const { exitCode, stdout, stderr } = await attempt(script, otherEnv);
    expect(exitCode, stderr).toBe(0);
    return stdout;
  }

  const readText = (name) => {
    const bytes = readFileSync(path(name));
    return new TextDecoder(bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
  };
  const readGrid = (name) => readAnnotation(readFileSync(path(name)), "textgrid");

  /** The TextGrid that a script leaves selected. */
  async function gridAfter(script, otherEnv) {
    const info = await run(`${script}\nSave as text file: "result.TextGrid"`, otherEnv);
    return { ...(await readGrid("result.TextGrid")), info };
  }

  return {
    env,
    path,
    writeScript,
    leftovers,
    attempt,
    run,
    readText,
    readGrid,
    gridAfter,
    command: (...args) => run3pro(args, { env }),
  };
}

/** The words of `grid` that a tier marks. */
export function markedWords(grid, tier = grid.tiers.at(-1), words = grid.tiers[0]) {
  const isMarked = ({ start, end }) =>
    tier.annotations.some(
      (mark) => mark.label && start < (mark.start + mark.end) / 2 && (mark.start + mark.end) / 2 < end,
    );
  return words.annotations.filter(isMarked).map(({ label }) => label);
}

/** The new tier that the command line gives for the example. */
export async function commandLineTier(user, ...options) {
  const { exitCode, stderr } = await user.command(
    "detect",
    TEXTGRID,
    "--out-dir",
    user.path("cli"),
    "--replace",
    ...options,
  );
  expect(exitCode, stderr).toBe(0);
  return (await user.readGrid("cli/example.TextGrid")).tiers.at(-1);
}
