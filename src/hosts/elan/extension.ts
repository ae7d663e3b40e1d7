/** The files of the folder that ELAN loads as an extension. */
import { cmdiText } from "./cmdi.js";
import help from "./help.html?raw";

export const FILE_NAMES = { cmdi: "3pro.cmdi", unix: "run.sh", windows: "run.bat", help: "help.html" } as const;

const MOVED = "3PRO is no longer where it was installed. Install the recognizer again: 3pro install elan";

/** Each file's text by name. `launcher` is the command that starts 3PRO, as paths: ELAN's PATH may be bare. */
export function recognizerFiles(launcher: readonly string[]): Record<string, string> {
  return {
    [FILE_NAMES.cmdi]: cmdiText(FILE_NAMES),
    [FILE_NAMES.unix]: shellScript(launcher),
    [FILE_NAMES.windows]: batchFile(launcher),
    [FILE_NAMES.help]: help,
  };
}

/** With `exec`, ELAN's Cancel ends 3PRO itself and not just the shell. */
function shellScript(launcher: readonly string[]): string {
  const paths = launcher.map((path) => `'${path.replaceAll("'", "'\\''")}'`);
  return `#!/bin/sh
${paths.map((path) => `[ -f ${path} ]`).join(" && ")} && exec ${paths.join(" ")} elan
echo '${MOVED}'
echo 'RESULT: FAILED.'
`;
}

/** Code page 65001 makes cmd.exe read the paths as UTF-8. Given no input of its own, chcp would swallow ELAN's. */
function batchFile(launcher: readonly string[]): string {
  const paths = launcher.map((path) => `"${path.replaceAll("%", "%%")}"`);
  return [
    "@echo off",
    '"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul',
    ...paths.map((path) => `if not exist ${path} goto moved`),
    `${paths.join(" ")} elan`,
    "exit /b",
    ":moved",
    `echo ${MOVED}`,
    "echo RESULT: FAILED.",
    "",
  ].join("\r\n");
}
