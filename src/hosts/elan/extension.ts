/** The files of the folder that ELAN loads as an extension. */
import { cmdiText } from "./cmdi.js";
import help from "./help.html?raw";

export const FILE_NAMES = { cmdi: "3pro.cmdi", unix: "run.sh", windows: "run.bat", help: "help.html" } as const;

const MOVED = "3PRO is no longer where it was installed. Install the recognizer again: 3pro install elan";
const UNUSABLE =
  "3PRO cannot be started. Unzip the download for your system again, and copy its whole folder into ELAN.";

/** Each file's text by name. `launcher` is the command that starts 3PRO, as paths: ELAN's PATH may be bare. */
export function recognizerFiles(launcher: readonly string[]): Record<string, string> {
  const paths = launcher.map(quoteForShell);
  const check = paths.map((path) => `[ -f ${path} ]`).join(" && ");
  return filesWith(shellScript(check, paths, MOVED), batchFile(launcher, MOVED));
}

/**
 * The same for a folder that holds the executable, at the relative path `program`. ELAN starts it in that folder.
 * @public to scripts/package.ts, which loads this module through the bundler.
 */
export function portableRecognizerFiles(program: string): Record<string, string> {
  const path = quoteForShell(program);
  // Unzipping can lose the execute bit. `command -p` finds chmod without a PATH.
  const check = `{ [ -x ${path} ] || command -p chmod +x ${path} 2>/dev/null; }`;
  return filesWith(shellScript(check, [path], UNUSABLE), batchFile([program.replaceAll("/", "\\")], UNUSABLE));
}

function filesWith(unix: string, windows: string): Record<string, string> {
  return {
    [FILE_NAMES.cmdi]: cmdiText(FILE_NAMES),
    [FILE_NAMES.unix]: unix,
    [FILE_NAMES.windows]: windows,
    [FILE_NAMES.help]: help,
  };
}

function quoteForShell(path: string): string {
  return `'${path.replaceAll("'", "'\\''")}'`;
}

/** With `exec`, ELAN's Cancel ends 3PRO itself and not just the shell. */
function shellScript(check: string, command: readonly string[], failure: string): string {
  return `#!/bin/sh
${check} && exec ${command.join(" ")} elan
echo '${failure}'
echo 'RESULT: FAILED.'
`;
}

/** Code page 65001 makes cmd.exe read the paths as UTF-8. Given no input of its own, chcp would swallow ELAN's. */
function batchFile(launcher: readonly string[], failure: string): string {
  const paths = launcher.map((path) => `"${path.replaceAll("%", "%%")}"`);
  return [
    "@echo off",
    '"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul',
    ...paths.map((path) => `if not exist ${path} goto moved`),
    `${paths.join(" ")} elan`,
    "exit /b",
    ":moved",
    `echo ${failure}`,
    "echo RESULT: FAILED.",
    "",
  ].join("\r\n");
}
