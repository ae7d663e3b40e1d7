/** One run from ELAN's Recognizers tab: parameters in, a tier file and lines of progress out. */
import { openAudio } from "../../audio/open.js";
import { InputError, messageOf, OffsetError } from "../../common/errors.js";
import { rounded } from "../../common/rounding.js";
import { createDetector } from "../../detection/detector.js";
import { newTiersOf } from "../../detection/outputs.js";
import { loadRecording } from "../../detection/recording.js";
import { fileError } from "../../files/failures.js";
import { writeUserFile } from "../../files/write.js";
import type { Progress } from "../../speech/voice.js";
import { type Call, inUsersTerms, parametersIn, readCall, withdrawOutput } from "./call.js";
import { savedOffset } from "./saved-offset.js";
import { tierFileText } from "./tier-file.js";

type Print = (line: string) => void;

/** ELAN takes 100% for the end, and would load the output before it is written. */
const LAST_PERCENT = 99;
const EXACT_OFFSET =
  "If Edit > Linked Files shows an offset for the recording, enter it under Advanced: ELAN does not pass it on.";

/** Resolves to whether it succeeded. ELAN stops reading at the result, so that is always the last line. */
export async function recognize(parameters: string, print: Print): Promise<boolean> {
  // On one line and after a prefix, no file name or label can pass for a line of the protocol.
  const tell = (prefix: string, message: string) =>
    print(`${prefix}: ${inUsersTerms(message).replace(/\s*[\r\n]\s*/g, " ")}`);
  let values = new Map<string, string>();
  try {
    values = parametersIn(parameters);
    const call = readCall(values);
    const detector = await createDetector(call.options);
    const recording = await load(
      { ...call, offset: call.offset || (await savedOffset(call)) },
      detector.options,
      progressTo(print),
    );
    const detection = detector.label(recording);
    const output = { path: call.outputPath, replace: true, sources: [call.audioPath] };
    await writeUserFile(output, tierFileText(newTiersOf(detection, call.options)));
    for (const note of recording.notes) tell("Note", note);
    tell("To cite", detection.citation);
    print("RESULT: DONE.");
    return true;
  } catch (error) {
    const message = messageOf(fileError(error, "read"));
    tell("Error", message);
    // ELAN's dialog says only that the recognizer failed, but the progress bar behind it has room for a sentence.
    tell(`PROGRESS: ${LAST_PERCENT / 100} Failed`, message.split(/(?<=\.) (?=[A-Z])/)[0]);
    withdrawOutput(values);
    print("RESULT: FAILED.");
    return false;
  }
}

/** ELAN does not pass the media's offset on, so a tier that is spoken at another one is taken there. */
async function load({ audioPath, offset, document }: Call, options: Call["options"], progress: Progress) {
  const loadAt = (seconds: number, notes: string[] = []) =>
    loadRecording(
      { openAudio: () => openAudio(audioPath), audioStart: 0 - seconds, document, notes },
      options,
      progress,
    );
  try {
    return await loadAt(offset).catch((error) => {
      if (!(error instanceof OffsetError)) throw error;
      const found = rounded(offset + error.offset, 3);
      return loadAt(found, [
        `The tier is spoken at an offset of about ${Math.round(1000 * found)} ms, which is used. ${EXACT_OFFSET}`,
      ]);
    });
  } catch (error) {
    throw error instanceof InputError && document ? new InputError(`${error.message} ${EXACT_OFFSET}`) : error;
  }
}

function progressTo(print: Print): Progress {
  let shown = -1;
  return (share) => {
    const percent = Math.floor(Math.min(1, share) * LAST_PERCENT);
    if (!(percent > shown)) return;
    shown = percent;
    print(`PROGRESS: ${(percent / 100).toFixed(2)} Finding prominences`);
  };
}
