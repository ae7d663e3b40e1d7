/** New objects for Praat, in its short text layout. */
import type { Table } from "../../files/table.js";
import { writeUserFile } from "../../files/write.js";
import { FRAME_STEP, type FrameTracks } from "../../signal/tracks.js";
import type { Job } from "./request.js";
import { call, encodeForPraat, type Script } from "./script.js";

/** Saves an object, and gives the commands that bring it into the Objects window. */
export async function readObject({ request, file }: Job, text: string, name = request.text("name")): Promise<Script> {
  await writeUserFile({ path: file("result.object"), replace: true }, encodeForPraat(text));
  return [call("Read from file", file("result.object")), call("Rename", name)];
}

/** A voiced frame also gets an unvoiced candidate, to be chosen in the Pitch editor. */
export function pitchText({ start, end, f0, periodicity }: FrameTracks, ceiling: number): string {
  const frames = Array.from(f0, (hertz, i) => (hertz > 0 ? `1 2 ${hertz} ${periodicity[i]} 0 0` : "0 1 0 0"));
  // Praat takes a frequency at or above the ceiling for unvoiced.
  const top = f0.reduce((highest, hertz) => Math.max(highest, Math.floor(hertz) + 1), ceiling);
  return objectText("Pitch 1", [start, end, f0.length, FRAME_STEP, start, top, 2, ...frames]);
}

export function tableText({ columns, rows }: Table): string {
  const lineOf = (cells: readonly unknown[]) =>
    [cells.length, ...cells.map((cell = "") => `"${String(cell).replaceAll('"', '""')}"`)].join(" ");
  const lines = Array.from(rows, lineOf);
  return objectText("Table", [lineOf(columns), lines.length, ...lines]);
}

function objectText(objectClass: string, lines: readonly (string | number)[]): string {
  return `File type = "ooTextFile"\nObject class = "${objectClass}"\n${lines.join("\n")}\n`;
}
