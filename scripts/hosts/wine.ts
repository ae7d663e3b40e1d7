/** Windows' Node under Wine. Debian 12's Wine is too old for it, so a later one runs in a root folder of its own. */
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { execa } from "execa";
import type { NodeBuild } from "../package/executable.js";
import { condaNode, debianRoot } from "./packages.js";

const PACKAGES = ["wine", "wine64", "dash", "coreutils", "libc-bin"];

/** Takes the root, a scratch folder, Node's folder, a working folder and a command, whose output goes into files. */
const ENTER = `
  mount --types proc proc "$1/proc"
  mount --rbind /dev "$1/dev"
  mount --bind "$2" "$1/tmp"
  mount --bind "$3" "$1/node"
  mount --bind "$4" "$1/work"
  root=$1 scratch=$2; shift 4
  status=0
  chroot "$root" env --chdir=/work /usr/lib/wine/wine64 "$@" </dev/null >"$scratch/stdout" 2>"$scratch/stderr" || status=$?
  # The server saves the registry as it ends, and the next run needs that.
  chroot "$root" /usr/lib/wine/wineserver64 --wait
  exit $status`;

/** `scratch` takes Wine's drive C. */
export async function windowsNode(scratch: string): Promise<NodeBuild> {
  const root = await debianRoot("trixie", PACKAGES);
  const path = join(await condaNode(">=22", "win-64"), "node.exe");
  prepare(root);
  const env = {
    PATH: "/usr/sbin:/usr/bin",
    HOME: "/tmp",
    LC_ALL: "C.UTF-8",
    WINEDEBUG: "-all",
    WINEPREFIX: "/tmp/prefix",
    // Wine would offer to download .NET and a browser.
    WINEDLLOVERRIDES: "mscoree,mshtml=",
  };
  // Wine's server ends with the namespaces, and the mounts exist only inside them.
  const namespaces = ["--map-root-user", "--mount", "--net", "--pid", "--fork", "--kill-child"];
  async function run(args: readonly string[], folder: string): Promise<string> {
    const inside = ["sh", "-ec", ENTER, "sh", root, scratch, dirname(path), folder, `/node/${basename(path)}`];
    const { failed, stderr } = await execa("unshare", [...namespaces, ...inside, ...args], {
      env,
      extendEnv: false,
      timeout: 900_000,
      reject: false,
    });
    const read = (name: string) => (existsSync(join(scratch, name)) ? readFileSync(join(scratch, name), "utf8") : "");
    if (failed)
      throw new Error(`Under Wine, node ${args.join(" ")} failed:\n${read("stdout")}${read("stderr")}${stderr}`);
    return read("stdout");
  }
  return { path, platform: "win32", run };
}

/** Does what the packages' own scripts would have done. */
function prepare(root: string): void {
  for (const folder of ["proc", "dev", "tmp", "node", "work"]) mkdirSync(join(root, folder), { recursive: true });
  for (const folder of ["bin", "lib", "lib64"]) {
    if (!existsSync(join(root, folder))) symlinkSync(`usr/${folder}`, join(root, folder));
  }
  // Wine takes a library in its own folder only when it bears this mark.
  const zlib = readFileSync(join(root, "usr/x86_64-w64-mingw32/lib/zlib1.dll"));
  zlib.write("Wine builtin DLL".padEnd(32, "\0"), 0x40);
  writeFileSync(join(root, "usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll"), zlib);
}
