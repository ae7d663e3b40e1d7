/** The plugin's side of an exchange, as plugin_3pro/lib/request.praat writes it, and what goes back. */
import { readFileSync } from "node:fs";
import { openPraatFile } from "../../annotation/formats/praat/open.js";
import type { Script } from "./script.js";

export interface Reply {
  /** `unreadable` asks for a copy of a LongSound, and `found` has a detail for the plugin alone. */
  readonly status: "done" | "error" | "unreadable" | "found";
  /** For `done`, the text for the Info window. */
  readonly detail: string;
  /** For Praat to run. */
  readonly script?: Script;
}

/** Keys with their values, as quoted texts in a Praat text file. */
export class Request {
  readonly #values = new Map<string, string>();

  constructor(path: string) {
    const { reader } = openPraatFile(readFileSync(path), "request");
    while (reader.hasMore()) this.#values.set(reader.string(), reader.string());
  }

  has(key: string): boolean {
    return this.#values.has(key);
  }

  /** The last value, or an empty text. */
  text(key: string): string {
    return this.#values.get(key) ?? "";
  }

  /** The last value, or 0. */
  number(key: string): number {
    return Number(this.text(key));
  }

  /** What the user typed into a field, unless it is empty or still says "(automatic)" or "(none)". */
  field(key: string): string | undefined {
    const text = this.text(key).trim();
    return /^(\((automatic|none)\))?$/.test(text) ? undefined : text;
  }
}

/** The path of one of an exchange's temporary files, which differ from the request's only in their ending. */
export type JobFile = (
  name: "sound.wav" | "sound.TextGrid" | "sound.Pitch" | "reply" | "result.praat" | "result.object",
) => string;

export interface Job {
  readonly request: Request;
  readonly file: JobFile;
}
