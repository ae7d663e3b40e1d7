/** Our own pitch contour as a Praat Pitch, to inspect or correct. */
import { writeFileSync } from "node:fs";
import { checkOptions } from "../../common/option-table.js";
import { PITCH_OPTIONS, pitchRangeOf } from "../../detection/options.js";
import { loadRecording } from "../../detection/recording.js";
import { FRAME_STEP, type FrameTracks } from "../../signal/tracks.js";
import type { Job, Reply } from "./request.js";
import { call } from "./script.js";
import { sourceOf } from "./source.js";

export async function findPitch(job: Job): Promise<Reply> {
  const { request, file } = job;
  const options = { pitchFloor: request.number("pitchFloor"), pitchCeiling: request.number("pitchCeiling") };
  checkOptions(PITCH_OPTIONS, options);
  const { ceiling } = pitchRangeOf(options);
  const { voices } = await loadRecording(await sourceOf(job), options);
  writeFileSync(file("result.Pitch"), pitchText(voices[0].tracks, ceiling));
  return {
    status: "done",
    detail:
      voices.length > 1 ? `Several channels carry speech. This is the pitch of channel ${voices[0].channel}.` : "",
    script: [call("Read from file", file("result.Pitch")), call("Rename", request.text("soundName"))],
  };
}

/** Praat's short text layout. A voiced frame also gets an unvoiced candidate, to be chosen in the Pitch editor. */
function pitchText({ start, end, f0, periodicity }: FrameTracks, ceiling: number): string {
  const frames = Array.from(f0, (hertz, i) => (hertz > 0 ? `1 2 ${hertz} ${periodicity[i]} 0 0` : "0 1 0 0"));
  // Praat takes a frequency at or above the ceiling for unvoiced.
  const top = f0.reduce((highest, hertz) => Math.max(highest, Math.floor(hertz) + 1), ceiling);
  const heading = ['File type = "ooTextFile"', 'Object class = "Pitch 1"'];
  return `${[...heading, start, end, f0.length, FRAME_STEP, start, top, 2, ...frames].join("\n")}\n`;
}
