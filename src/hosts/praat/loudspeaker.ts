/** On Linux, Praat plays through PulseAudio unless told otherwise, and waits for ever when that has no server. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Praat 6's and Praat 7's. */
const PREFERENCES_FILES = ["prefs5", "Preferences.txt"];

export function canPlay(preferences: string): boolean {
  if (process.platform !== "linux") return true;
  const usesAlsa = PREFERENCES_FILES.map((name) => join(preferences, name)).some(
    (path) => existsSync(path) && /^Audio\.outputSoundSystem: .*PortAudio/m.test(readFileSync(path, "utf8")),
  );
  return usesAlsa || hasPulseServer();
}

function hasPulseServer(): boolean {
  const { PULSE_SERVER, XDG_RUNTIME_DIR } = process.env;
  if (!PULSE_SERVER) return [XDG_RUNTIME_DIR, "/run"].some((folder) => folder && existsSync(`${folder}/pulse/native`));
  const socket = /^(?:unix:)?(\/\S*)$/.exec(PULSE_SERVER)?.[1];
  return socket === undefined || existsSync(socket);
}
