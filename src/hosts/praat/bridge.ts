/** `3pro praat REQUEST`: does one task for the plugin, and leaves the reply beside the request. */
import { messageOf } from "../../common/errors.js";
import { writeUserFile } from "../../files/write.js";
import { type Job, type JobFile, type Reply, Request } from "./request.js";
import { call, encodeForPraat } from "./script.js";
import { UnreadableLongSound } from "./source.js";

const TASKS: Record<string, (job: Job) => Promise<Reply>> = {
  detect: async (job) => (await import("./detect.js")).detect(job),
  folder: async (job) => (await import("./folder.js")).detectInFolder(job),
  draw: async (job) => (await import("./figure/task.js")).draw(job),
  locate: async (job) => (await import("./review.js")).locateMarks(job),
  doubts: async (job) => (await import("./review.js")).listDoubts(job),
  table: async (job) => (await import("./table.js")).toTable(job),
  evaluate: async (job) => (await import("./learn.js")).evaluate(job),
  adapt: async (job) => (await import("./learn.js")).adapt(job),
  pitch: async (job) => (await import("./pitch.js")).findPitch(job),
  install: async ({ request }) => {
    const { installPraat } = await import("./install.js");
    return { status: "done", detail: await installPraat({ dir: request.text("preferences") }) };
  },
};

export async function answerPraat(requestPath: string): Promise<void> {
  const request = new Request(requestPath);
  const file: JobFile = (name) => requestPath.replace(/request$/, "") + name;
  const { status, detail, script } = await TASKS[request.text("task")]({ request, file }).catch(replyToFailure);
  const write = (path: string, text: string) => writeUserFile({ path, replace: true }, encodeForPraat(text));
  if (script) await write(file("result.praat"), [...script, call("deleteFile", file("result.praat")), ""].join("\n"));
  await write(file("reply"), `${status}\n${detail}`);
}

function replyToFailure(error: unknown): Reply {
  if (error instanceof UnreadableLongSound) return { status: "unreadable", detail: "" };
  // Any other option that a message names can be typed under "Other options".
  return {
    status: "error",
    detail: messageOf(error).replace("with --tier", 'under "Tier"').replace("for --column", 'under "Tiers"'),
  };
}
