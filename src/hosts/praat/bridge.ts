/** `3pro praat REQUEST`: does one task for the plugin, and leaves the reply beside the request. */
import { renameSync, writeFileSync } from "node:fs";
import { messageOf } from "../../common/errors.js";
import { type Job, type JobFile, type Reply, Request } from "./request.js";
import { call, encodeForPraat } from "./script.js";
import { UnreadableLongSound } from "./source.js";

const TASKS: Record<string, (job: Job) => Promise<Reply>> = {
  detect: async (job) => (await import("./detect.js")).detect(job),
  folder: async (job) => (await import("./folder.js")).detectInFolder(job),
  draw: async (job) => (await import("./figure/task.js")).draw(job),
  locate: async (job) => (await import("./review.js")).locateMarks(job),
  doubts: async (job) => (await import("./review.js")).listDoubts(job),
  pitch: async (job) => (await import("./pitch.js")).findPitch(job),
  install: async ({ request }) => {
    const { installPraat } = await import("./install.js");
    return { status: "done", detail: await installPraat({ dir: request.text("folder") }) };
  },
};

export async function answerPraat(requestPath: string): Promise<void> {
  const request = new Request(requestPath);
  const file: JobFile = (name) => requestPath.replace(/request$/, "") + name;
  const { status, detail, script } = await TASKS[request.text("task")]({ request, file }).catch(replyToFailure);
  if (script) {
    const ending = call("deleteFile", file("result.praat"));
    writeFileSync(file("result.praat"), encodeForPraat(`${script.join("\n")}\n${ending}\n`));
  }
  // The request is used up. Renaming it means that a reply is either whole or absent.
  writeFileSync(requestPath, encodeForPraat(`${status}\n${detail}`));
  renameSync(requestPath, file("reply"));
}

function replyToFailure(error: unknown): Reply {
  if (error instanceof UnreadableLongSound) return { status: "unreadable", detail: "" };
  // Any other option that a message names can be typed under "Other options".
  return { status: "error", detail: messageOf(error).replace("with --tier", 'under "Tier"') };
}
