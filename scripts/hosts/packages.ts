/** Other versions of programs, unpacked from Debian's and conda-forge's packages. The system's own stay as they are. */
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "3pro-hosts");
const DEBIAN_KEYS = "/usr/share/keyrings/debian-archive-keyring.gpg";

/** A folder that holds packages of another Debian release, with all that they depend on. */
export function debianRoot(release: string, packages: readonly string[]): Promise<string> {
  return cached([release, ...packages].join("-"), async (root) => {
    const apt = join(root, "apt");
    for (const folder of ["lists", "archives"]) mkdirSync(join(apt, folder, "partial"), { recursive: true });
    writeFileSync(join(apt, "status"), "");
    writeFileSync(
      join(apt, "sources.list"),
      `deb [signed-by=${DEBIAN_KEYS}] ${await debianMirror()} ${release} main\n`,
    );
    const settings = Object.entries({
      "Dir::State": apt,
      "Dir::State::status": join(apt, "status"),
      "Dir::Cache": apt,
      "Dir::Etc::sourcelist": join(apt, "sources.list"),
      "Dir::Etc::sourceparts": "-",
      "Acquire::Retries": 5,
    }).flatMap(([name, value]) => ["-o", `${name}=${value}`]);
    await execa`apt-get ${settings} -qq --error-on=any update`;
    await execa`apt-get ${settings} -qq --download-only --no-install-recommends install ${packages}`;
    const archives = readdirSync(join(apt, "archives")).filter((name) => name.endsWith(".deb"));
    for (const name of archives) await execa`dpkg-deb --extract ${join(apt, "archives", name)} ${root}`;
    rmSync(apt, { recursive: true });
  });
}

/** A folder that holds, with its licence, the newest Node that fits `versions`, such as `=24`. */
export function condaNode(versions: string, platform: "linux-64" | "win-64" = "linux-64"): Promise<string> {
  return cached(`node${versions}-${platform}`.replace(/[<=>]+/, "-"), async (prefix) => {
    // Node for Windows is the official build, which stands alone.
    const flags = ["--platform", platform, ...(platform === "win-64" ? ["--no-deps"] : [])];
    await execa`micromamba create --yes --quiet --prefix ${prefix} --channel conda-forge ${flags} nodejs${versions}`;
    const [record] = readdirSync(join(prefix, "conda-meta")).filter((name) => name.startsWith("nodejs-"));
    const unpacked = JSON.parse(readFileSync(join(prefix, "conda-meta", record), "utf8")).extracted_package_dir;
    copyFileSync(join(unpacked, "info/licenses/LICENSE"), join(prefix, "LICENSE"));
  });
}

/** Where this system gets its own Debian packages. */
async function debianMirror(): Promise<string> {
  const { stdout } = await execa("apt-get", ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"], {
    lines: true,
  });
  if (stdout.length === 0) throw new Error('This needs Debian, with the package lists from "apt-get update".');
  return stdout[0];
}

/** A folder that `fill` has finished, now or in an earlier run. */
async function cached(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(CACHE, name);
  const stamp = join(folder, ".complete");
  if (!existsSync(stamp)) {
    console.log(`Setting up ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    await fill(folder);
    writeFileSync(stamp, "");
  }
  return folder;
}
