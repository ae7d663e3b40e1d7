import { InputError } from "./errors.js";

const PAGE_BYTES = 1 << 16;
/** 16 MB, and 1 GB. A page costs nothing until it is used. */
const PAGES = { initial: 256, maximum: 16_384 };

/** Starts one of our own modules on a memory of its own. `grow` takes a size in bytes, and gives the new buffer. */
export function instantiate<Exports>(base64: string) {
  const memory = explained(() => new WebAssembly.Memory(PAGES));
  const module = new WebAssembly.Module(Buffer.from(base64, "base64"));
  const exports = new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
  const grow = (bytes: number) => {
    explained(() => memory.grow(Math.max(0, Math.ceil((bytes - memory.buffer.byteLength) / PAGE_BYTES))));
    return memory.buffer;
  };
  return { exports, memory, grow };
}

function explained<T>(allocate: () => T): T {
  try {
    return allocate();
  } catch {
    throw new InputError(
      "There is too little memory. Under ulimit -v, raise the limit, and start a program that uses the library with node --disable-wasm-trap-handler.",
    );
  }
}
