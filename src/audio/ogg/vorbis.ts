/** Vorbis packets, through libvorbis as ogv.js builds it. */
import create from "ogv/dist/ogv-decoder-audio-vorbis-wasm.js";
import wasm from "ogv/dist/ogv-decoder-audio-vorbis-wasm.wasm?base64";

let compiled: WebAssembly.Module | undefined;

export async function vorbisDecoder(headers: readonly Buffer[]): Promise<(packet: Buffer) => Float32Array[]> {
  const decoder = await create({
    instantiateWasm(imports, use) {
      compiled ??= new WebAssembly.Module(Buffer.from(wasm, "base64"));
      const instance = new WebAssembly.Instance(compiled, imports);
      queueMicrotask(() => use(instance));
    },
    // Left alone, Emscripten would set the exit status of the whole program.
    quit(_, error) {
      throw error;
    },
  });
  decoder.init(() => {});
  for (const header of headers) {
    decoder.processHeader(header, (ok) => {
      if (!ok) throw new Error("libvorbis refused a header.");
    });
  }
  return (packet) => {
    decoder.audioBuffer = null;
    decoder.processAudio(packet, () => {});
    return decoder.audioBuffer ?? [];
  };
}
