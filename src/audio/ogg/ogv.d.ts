/** The Vorbis packet decoder of ogv.js, built with Emscripten. */
declare module "ogv/dist/ogv-decoder-audio-vorbis-wasm.js" {
  interface Decoder {
    /** What the last packet gave, one array a channel. */
    audioBuffer: Float32Array[] | null;
    init(done: () => void): void;
    processHeader(packet: Uint8Array, done: (ok: number) => void): void;
    processAudio(packet: Uint8Array, done: (ok: number) => void): void;
  }

  export default function create(options: {
    instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): void;
    quit(status: number, error: unknown): never;
  }): Promise<Decoder>;
}
