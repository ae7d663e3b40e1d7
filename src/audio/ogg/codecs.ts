/** The codecs that we decode from Ogg files. */

/** Gives one array a channel, or none for a packet that completes no sound. */
export type PacketDecoder = (packet: Buffer) => Float32Array[];

export interface Codec {
  readonly sampleRate: number;
  readonly channelCount: number;
  /** Samples that the pages count but that are not part of the recording. The decoder drops them. */
  readonly preSkip: number;
  readonly headerCount: number;
  createDecoder(headers: readonly Buffer[]): Promise<PacketDecoder>;
}

/** The codec that a stream's first packet names. */
export function codecOf(packet: Buffer): Codec | undefined {
  const name = packet.length >= 19 ? packet.toString("latin1", 0, 8) : "";
  if (name.startsWith("\x01vorbis")) {
    return {
      sampleRate: packet.readUInt32LE(12),
      channelCount: packet[11],
      preSkip: 0,
      headerCount: 3,
      createDecoder: async (headers) => (await import("./vorbis.js")).vorbisDecoder(headers),
    };
  }
  if (name !== "OpusHead") return undefined;
  return {
    sampleRate: 48_000,
    channelCount: packet[9],
    preSkip: packet.readUInt16LE(10),
    headerCount: 2,
    createDecoder: async (headers) => (await import("./opus.js")).opusDecoder(headers),
  };
}
