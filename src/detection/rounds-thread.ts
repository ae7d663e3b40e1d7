/** Decoding and framing on a second thread, while the first tracks the pitch of the rounds that are done. */
import { on } from "node:events";
import { isMainThread, parentPort, type Worker } from "node:worker_threads";
import { openAudio } from "../audio/open.js";
import { availableThreads } from "../common/machine.js";
import { startWorker } from "../common/threads.js";
import { measureRounds, type RoundReceiver } from "./rounds.js";

/** How many rounds may wait to be received. */
const BACKLOG = 4;

export interface RoundsTask {
  readonly audioPath: string;
  readonly channel?: number;
  /** Shared: the number of rounds received. */
  readonly received: Int32Array;
}

/** Resolves to false when there is no thread to spare, or it failed. The caller then does the work, and meets any error. */
export async function measureRoundsOnThread(audioPath: string, channel: number | undefined, receive: RoundReceiver) {
  if (!isMainThread || availableThreads() < 2) return false;
  const received = new Int32Array(new SharedArrayBuffer(4));
  let worker: Worker | undefined;
  try {
    worker = startWorker({ audioPath, channel, received } satisfies RoundsTask);
    for await (const [message] of on(worker, "message")) {
      if (!message) return true;
      receive(message.channel, message.round);
      Atomics.add(received, 0, 1);
      Atomics.notify(received, 0);
    }
  } catch {
    // As when it cannot start.
  } finally {
    void worker?.terminate();
  }
  return false;
}

/** The other thread's part. */
export async function sendRounds({ audioPath, channel, received }: RoundsTask): Promise<void> {
  const open = () => openAudio(audioPath);
  // Used in turn, since buffers for each round would pile up as garbage.
  const slots = Array.from({ length: BACKLOG }, () => new Map<string, SharedArrayBuffer>());
  let sent = 0;
  await measureRounds(await open(), open, channel, (channel, round) => {
    const slot = slots[sent % BACKLOG];
    const fields = Object.entries(round).map(([name, value]) => {
      if (!(value instanceof Float32Array || value instanceof Uint8Array)) return [name, value];
      let buffer = slot.get(name);
      if (!buffer || buffer.byteLength < value.byteLength) buffer = new SharedArrayBuffer(value.byteLength);
      slot.set(name, buffer);
      const copy =
        value instanceof Uint8Array
          ? new Uint8Array(buffer, 0, value.length)
          : new Float32Array(buffer, 0, value.length);
      copy.set(value);
      return [name, copy];
    });
    parentPort?.postMessage({ channel, round: Object.fromEntries(fields) });
    Atomics.wait(received, 0, ++sent - BACKLOG);
  });
  parentPort?.postMessage(undefined);
}
