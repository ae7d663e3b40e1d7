/** The codecs that we decode from Ogg files. */
import createOpus from "ogv/dist/ogv-decoder-audio-opus-wasm.js";
import opusWasm from "ogv/dist/ogv-decoder-audio-opus-wasm.wasm?base64";
import createVorbis, { type Decoder } from "ogv/dist/ogv-decoder-audio-vorbis-wasm.js";
import vorbisWasm from "ogv/dist/ogv-decoder-audio-vorbis-wasm.wasm?base64";

export interface Codec {
  readonly sampleRate: number;
  readonly channelCount: number;
  /** Samples that the pages count but that are not part of the recording. The decoder drops them. */
  readonly preSkip: number;
  readonly headerCount: number;
  createDecoder(): Promise<Decoder>;
}

const vorbis = decoderFactory(createVorbis, vorbisWasm);
const opus = decoderFactory(createOpus, opusWasm);

/** The codec that a stream's first packet names. */
export function codecOf(packet: Buffer): Codec | undefined {
  const name = packet.length >= 19 ? packet.toString("latin1", 0, 8) : "";
  if (name.startsWith("\x01vorbis")) {
    return {
      sampleRate: packet.readUInt32LE(12),
      channelCount: packet[11],
      preSkip: 0,
      headerCount: 3,
      createDecoder: vorbis,
    };
  }
  if (name !== "OpusHead") return undefined;
  return {
    sampleRate: 48_000,
    channelCount: packet[9],
    preSkip: packet.readUInt16LE(10),
    headerCount: 2,
    createDecoder: opus,
  };
}

/** Compiles once, however many files there are. */
function decoderFactory(create: typeof createVorbis, base64: string): () => Promise<Decoder> {
  let compiled: WebAssembly.Module | undefined;
  return async () => {
    const decoder = await create({
      instantiateWasm(imports, use) {
        compiled ??= new WebAssembly.Module(Buffer.from(base64, "base64"));
        const instance = new WebAssembly.Instance(compiled, imports);
        queueMicrotask(() => use(instance));
      },
      // Left alone, Emscripten would set the exit status of the whole program.
      quit(_, error) {
        throw error;
      },
    });
    decoder.init(() => {});
    return decoder;
  };
}
