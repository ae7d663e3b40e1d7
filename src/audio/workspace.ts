/** The decoders' kernels, started when first needed. Nothing stays in their memory between two blocks of audio. */
import { instantiate } from "../common/webassembly.js";
import { KERNELS_BASE64, type Kernels } from "./kernels.generated.js";

/** Each area holds the largest FLAC frame: eight channels of 65,535 samples. */
export const AREA_BYTES = 3 << 20;

let started: ReturnType<typeof start> | undefined;

export function workspace(): ReturnType<typeof start> {
  started ??= start();
  return started;
}

function start() {
  const { exports: kernels, memory } = instantiate<Kernels>(KERNELS_BASE64);
  const first = (kernels.firstFreeAddress() + 1024) & ~15;
  const [input, decoded, output, scratch] = [0, 1, 2, 3].map((area) => first + area * AREA_BYTES);
  return { kernels, buffer: memory.buffer, input, decoded, output, scratch };
}
