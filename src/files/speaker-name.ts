import type { Speaker } from "../annotation/model.js";
import { recordingNameOf } from "./names.js";

/** The participant or the tier's affix, else the file name before `_`. Empty when nothing says who speaks. */
export function speakerNameOf(speaker: Speaker | undefined, path: string): string {
  return speaker?.name || (/^[^_]+(?=_)/.exec(recordingNameOf(path))?.[0] ?? "");
}
