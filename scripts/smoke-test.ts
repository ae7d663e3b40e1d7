/** `npm run smoke-test [ZIP]`: uses the download as someone without Node would, on any system. */
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { VERSION } from "../src/common/version.js";
import { PLUGIN, PROGRAM, zipIn } from "./package/names.js";

const IS_WINDOWS = process.platform === "win32";
const STRESSED_WORD = "yellow";

const scratch = mkdtempSync(join(tmpdir(), "3pro-smoke-"));
const home = join(scratch, "Zoë's home");
const plugin = join(home, PLUGIN);
const PATH = IS_WINDOWS ? join(process.env.SystemRoot ?? "", "System32") : join(home, "nothing");
const asUser = execa({ cwd: home, env: { PATH, HOME: home, USERPROFILE: home }, extendEnv: false, timeout: 100_000 });
const run = (...args: string[]) => asUser(join(plugin, PROGRAM), args);
const read = (...path: string[]) => readFileSync(join(home, ...path), "utf8");

const CHECKS: Record<string, () => Promise<void>> = {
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
  async "knows its version, and warns of nothing"() {
    const { stdout, stderr } = await run("--version");
    assert.deepEqual([stdout, stderr], [VERSION, ""]);
  },
  async "decodes WAV, MP3, Vorbis and Opus"() {
    for (const audio of ["wav", "mp3", "ogg", "opus"].map((extension) => `example.${extension}`)) {
      const { stdout } = await run("detect", "example.TextGrid", "--audio", audio, "--replace", "--table", "-");
      assert.match(stdout, new RegExp(`,${STRESSED_WORD},[^,]+,[^,]+,1,`), audio);
    }
  },
  async "gives the same result on two threads as on one"() {
    for (let copy = 0; copy < 6; copy++) cpSync("fixtures/corpus", join(home, `corpus/${copy}`), { recursive: true });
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
  async "installs itself for Praat"() {
    await run("install", "praat", "--dir", "preferences");
    assert.ok(existsSync(join(home, "preferences", PLUGIN, "setup.praat")));
    assert.equal((await asUser(join(home, "preferences", PLUGIN, PROGRAM), ["--version"])).stdout, VERSION);
  },
};

try {
  unzip(process.argv[2] ?? zipIn("release"));
  cpSync("scripts/package/samples", home, { recursive: true });
  for (const name of ["example.wav", "example.TextGrid"]) cpSync(join("fixtures", name), join(home, name));
  for (const [name, check] of Object.entries(CHECKS)) {
    await check();
    console.log(`ok: ${name}`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

function unzip(zip: string): void {
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(zip)))) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), bytes);
  }
}
