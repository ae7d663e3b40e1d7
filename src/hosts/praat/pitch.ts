/** Our own pitch contour as a Praat Pitch, to inspect or correct. */
import { checkOptions } from "../../common/option-table.js";
import { PITCH_OPTIONS, pitchRangeOf } from "../../detection/options.js";
import { loadRecording } from "../../detection/recording.js";
import { pitchText, readObject } from "./objects.js";
import type { Job, Reply } from "./request.js";
import { sourceOf } from "./source.js";

export async function findPitch(job: Job): Promise<Reply> {
  const { request } = job;
  const options = { pitchFloor: request.number("pitchFloor"), pitchCeiling: request.number("pitchCeiling") };
  checkOptions(PITCH_OPTIONS, options);
  const { ceiling } = pitchRangeOf(options);
  const { voices } = await loadRecording(await sourceOf(job), options);
  return {
    status: "done",
    detail:
      voices.length > 1 ? `Several channels carry speech. This is the pitch of channel ${voices[0].channel}.` : "",
    script: await readObject(job, pitchText(voices[0].tracks, ceiling)),
  };
}
