/** `npm run test:hosts [HOST...]`: the built product on other versions of Praat and Node, and on Windows. */
import { cp, mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { execa } from "execa";
import { build } from "rolldown";
import manifest from "../package.json" with { type: "json" };
import { condaNode } from "./hosts/packages.js";
import { praatFrom } from "./hosts/praat.js";
import { windowsNode } from "./hosts/wine.js";
import { buildZip } from "./package/zip.js";

const OLDEST_NODE = manifest.engines.node.replace(">=", "");

const HOSTS: Record<string, () => Promise<void>> = {
  "praat-6.4": () => testPraat("trixie", /^Praat 6\.4\./),
  "praat-7": () => testPraat("forky", /^Praat 7\./),
  "node-oldest": () => testNode(OLDEST_NODE),
  "node-24": () => testNode("24"),
  windows: testWindows,
};

const show = execa({ stdio: ["ignore", "inherit", "inherit"], preferLocal: true });

/** The tests run on this Node, and find the host's program first on their PATH. */
function vitest(folder: string, files: string) {
  const env = { PATH: [folder, process.env.PATH].join(delimiter), REQUIRE_ALL_TESTS: "1" };
  return show(process.execPath, ["node_modules/vitest/vitest.mjs", "run", files], { env, preferLocal: false });
}

async function testPraat(release: string, version: RegExp): Promise<void> {
  const folder = await praatFrom(release);
  const { stdout } = await execa(join(folder, "praat"), ["--version"]);
  if (!version.test(stdout)) throw new Error(`Debian ${release} now has ${stdout}.`);
  console.log(stdout);
  await vitest(folder, "test/praat/");
}

async function testNode(version: string): Promise<void> {
  const folder = join(await condaNode(`=${version}`), "bin");
  await show(join(folder, "node"), ["--version"]);
  await show("tsx", ["scripts/smoke-test.ts", "--node", join(folder, "node")]);
  await vitest(folder, "test/docs.test.js");
}

/** Builds the zip around Windows' own Node, which then runs the release's smoke test on it. */
async function testWindows(): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), "3pro-wine-"));
  const [wine, work] = [join(scratch, "wine"), join(scratch, "work")];
  try {
    await mkdir(wine);
    const node = await windowsNode(wine);
    const zip = await buildZip(work, node);
    for (const folder of ["fixtures", "scripts/package/samples"]) {
      await cp(folder, join(work, folder), { recursive: true });
    }
    const output = { file: join(work, "smoke-test.mjs"), codeSplitting: false };
    await build({ input: "scripts/smoke-test.ts", platform: "node", output });
    console.log(await node.run(["smoke-test.mjs", basename(zip)], work));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(HOSTS);
const unknown = names.find((name) => !(name in HOSTS));
if (unknown) throw new Error(`There is no host "${unknown}". Choose among ${Object.keys(HOSTS).join(", ")}.`);
const failed: string[] = [];
for (const name of names) {
  console.log(`\n== ${name}`);
  await HOSTS[name]().catch((error) => {
    console.error(error.message);
    failed.push(name);
  });
}
console.log(`hosts: ${names.length - failed.length} passed, ${failed.length} failed`);
if (failed.length > 0) throw new Error(`Failed on ${failed.join(", ")}.`);
