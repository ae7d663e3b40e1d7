/**
 * `npm run smoke-test [ZIP]`: uses the download as someone without Node would, on any system.
 * With `--node PROGRAM`, it uses the built npm package under that Node instead.
 */
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { cp, mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { VERSION } from "../src/common/version.js";
import { PLUGIN, programFor, zipIn } from "./package/names.js";

const IS_WINDOWS = process.platform === "win32";
const PROGRAM = programFor(process.platform);
const STRESSED_WORD = "yellow";

const { values, positionals } = parseArgs({ options: { node: { type: "string" } }, allowPositionals: true });
const scratch = await mkdtemp(join(tmpdir(), "3pro-smoke-"));
const home = join(scratch, "Zoë's home");
const temporary = join(home, "José 語 temp");
const plugin = join(home, PLUGIN);
const PATH = IS_WINDOWS ? join(process.env.SystemRoot ?? "", "System32") : join(home, "nothing");
const env = { PATH, HOME: home, USERPROFILE: home, TEMP: temporary, TMP: temporary, TMPDIR: temporary };
const asUser = execa({ cwd: home, env, extendEnv: false, timeout: 200_000 });
const read = (...path: string[]) => readFileSync(join(home, ...path), "utf8");

async function runFrom(folder: string, args: string[]) {
  const { node } = values;
  const result = await (node
    ? asUser(node, [join(folder, "dist/3pro.cjs"), ...args])
    : asUser(join(folder, PROGRAM), args));
  assert.doesNotMatch(result.stderr, /Warning:/);
  return result;
}

const run = (...args: string[]) => runFrom(plugin, args);

type Checks = Record<string, () => Promise<void>>;

const ZIP_CHECKS: Checks = {
  // This comes first, as it must restore the execute bit that `unzip` below does not keep.
  async "answers ELAN"() {
    const attribute = IS_WINDOWS ? "runWin" : process.platform === "darwin" ? "runMac" : "runLinux";
    const [program, ...args] = read(PLUGIN, "3pro.cmdi").split(`${attribute}="`)[1].split('"')[0].split(" ");
    const files = { audio: "example.wav", output: "tier.xml" };
    const params = Object.entries(files).map(([id, name]) => `<param name="${id}">${join(home, name)}</param>`);
    const { stdout } = await asUser(program, args, { cwd: plugin, input: `<PARAM>\n${params.join("\n")}\n</PARAM>\n` });
    assert.match(stdout, /RESULT: DONE\.$/);
    assert.match(read(files.output), /<v>P<\/v>/);
  },
};

const PACKAGE_CHECKS: Checks = {
  async "gives the table that the building Node gives"() {
    const args = ["detect", "sentence.wav", "--boundaries", "--replace", "--table", "-"];
    const expected = await asUser(process.execPath, [join(plugin, "dist/3pro.cjs"), ...args]);
    assert.equal((await run(...args)).stdout, expected.stdout);
  },
};

const WINDOWS_CHECKS: Checks = {
  async "has no signature that does not fit"() {
    const exe = readFileSync(join(plugin, PROGRAM));
    // The fifth data directory of a PE32+ file locates its certificates.
    assert.equal(exe.readBigUInt64LE(exe.readUInt32LE(0x3c) + 168), 0n);
  },
  async "expands a pattern, which the shell does not"() {
    const { stderr } = await run("detect", "corpus\\0\\ben_*.wav", "--out-dir", "pattern");
    assert.ok(existsSync(join(home, "pattern/ben_2.TextGrid")), stderr);
  },
  async "says to close a file that another program holds"() {
    const detect = () =>
      run("detect", "example.TextGrid", "--audio", "example.wav", "--replace", "--table", "held.csv");
    await detect();
    const held = await open(join(home, "held.csv"));
    await assert.rejects(detect(), /Close it there/).finally(() => held.close());
  },
};

const CHECKS: Checks = {
  async "knows its version"() {
    const { stdout, stderr } = await run("--version");
    assert.deepEqual([stdout, stderr], [VERSION, ""]);
  },
  async "aligns a transcript, and exports the result"() {
    await run("detect", "sentence.wav", "--replace");
    assert.match(read("sentence.prominence.TextGrid"), /name = "words"/);
    assert.ok((await run("export", "sentence.wav", "--format", "ssml")).stdout.includes("<emphasis"));
  },
  async "answers Praat in a temporary folder with accents"() {
    const job = join(temporary, "3pro-1-");
    const fields = { task: "detect", name: "example", soundEnd: "7", preferences: join(home, "preferences") };
    const lines = Object.entries(fields).map(([key, value]) => `"${key}" "${value}"`);
    writeFileSync(`${job}request`, ["ooTextFile", '"3PRO request"', ...lines, ""].join("\n"));
    await cp(join(home, "example.wav"), `${job}sound.wav`);
    await run("praat", `${job}request`);
    assert.match(readFileSync(`${job}reply`, "utf16le"), /done\nTier "prominence" marks [1-9]/);
  },
  async "decodes WAV, MP3, Vorbis and Opus"() {
    for (const audio of ["wav", "mp3", "ogg", "opus"].map((extension) => `example.${extension}`)) {
      const { stdout } = await run("detect", "example.TextGrid", "--audio", audio, "--replace", "--table", "-");
      assert.match(stdout, new RegExp(`,${STRESSED_WORD},[^,]+,[^,]+,1,`), audio);
    }
  },
  async "gives the same result on two threads as on one"() {
    for (let copy = 0; copy < 6; copy++) await cp("fixtures/corpus", join(home, `corpus/${copy}`), { recursive: true });
    const detect = (jobs: string) => run("detect", "corpus", "--jobs", jobs, "--out-dir", jobs, "--table", "-");
    const [one, two] = [await detect("1"), await detect("2")];
    assert.doesNotMatch(two.stderr, /thread stopped/);
    assert.equal(two.stdout, one.stdout);
  },
  async "trains a model, and writes an EAF with it"() {
    await run("train", "corpus/0", "--output", "model.json");
    await run("detect", "example.TextGrid", "--model", "model.json", "--format", "eaf", "--out-dir", "eaf");
    assert.match(read("eaf/example.eaf"), /TIER_ID="prominence"/);
  },
  async "writes a report"() {
    await run("report", "example.TextGrid", "--audio", "example.wav", "--output", "report.html");
    assert.ok(read("report.html").includes(STRESSED_WORD));
  },
  async "installs itself for Praat, and upgrades around the user's files"() {
    const installed = join(home, "preferences", PLUGIN);
    await run("install", "praat", "--dir", "preferences");
    writeFileSync(join(installed, "modèle.json"), "mine");
    await run("install", "praat", "--dir", "preferences");
    assert.equal((await runFrom(installed, ["--version"])).stdout, VERSION);
    await run("uninstall", "praat", "--dir", "preferences");
    assert.deepEqual(
      readdirSync(join(home, "preferences"), { recursive: true }).filter((path) => path.includes(PLUGIN)),
      [PLUGIN, join(PLUGIN, "modèle.json")],
    );
  },
};

try {
  if (values.node) {
    await cp(PLUGIN, plugin, { recursive: true });
    await cp("dist", join(plugin, "dist"), { recursive: true });
  } else unzip(positionals[0] ?? zipIn("release", process.platform));
  mkdirSync(temporary);
  await cp("scripts/package/samples", home, { recursive: true });
  for (const name of ["example.wav", "example.TextGrid", "sentence.wav", "sentence.txt"]) {
    await cp(join("fixtures", name), join(home, name));
  }
  const checks = { ...(values.node ? PACKAGE_CHECKS : ZIP_CHECKS), ...CHECKS, ...(IS_WINDOWS && WINDOWS_CHECKS) };
  for (const [name, check] of Object.entries(checks)) {
    await check();
    console.log(`ok: ${name}`);
  }
} finally {
  await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
}

function unzip(zip: string): void {
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(zip)))) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), bytes);
  }
}
