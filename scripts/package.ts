/** `npm run package [FOLDER]`: the download for this system, around the Node that runs this. */
import { execa } from "execa";
import { buildZip } from "./package/zip.js";

const { execPath: path, platform } = process;
const run = async (args: readonly string[], cwd: string) => (await execa(path, args, { cwd })).stdout;
console.log(await buildZip(process.argv[2] ?? "release", { path, platform, run }));
