/** minimp3, fed a frame at a time. The package's own wrapper wants a whole file in memory. */
import wasm from "minimp3-wasm/dist/decoder.opt.wasm?base64";
import type { FrameHeader } from "./frames.js";

interface Minimp3 {
  readonly memory: WebAssembly.Memory;
  decoder_init(): void;
  decoder_set_mp3_data_size(size: number): void;
  decoder_mp3_data_offset(): number;
  decoder_pcm_data_offset(): number;
  decoder_decode(seconds: number): void;
}

const ALL = -1;

let compiled: WebAssembly.Module | undefined;

/** Gives each frame's interleaved samples, valid until the next call. */
export function createFrameDecoder(): (bytes: Buffer, header: FrameHeader) => Int16Array {
  compiled ??= new WebAssembly.Module(Buffer.from(wasm, "base64"));
  const minimp3 = new WebAssembly.Instance(compiled).exports as unknown as Minimp3;
  minimp3.decoder_init();
  // One frame never makes the memory grow, so the view stays valid.
  const memory = new Uint8Array(minimp3.memory.buffer);
  return (bytes, { sampleCount, channelCount }) => {
    minimp3.decoder_set_mp3_data_size(bytes.length);
    memory.set(bytes, minimp3.decoder_mp3_data_offset());
    // A frame that cannot be decoded stays silent, so what follows keeps its time.
    const samples = new Int16Array(memory.buffer, minimp3.decoder_pcm_data_offset(), sampleCount * channelCount).fill(
      0,
    );
    minimp3.decoder_decode(ALL);
    return samples;
  };
}
