/** Opus packets, through libopus. The build in ogv.js hangs on some damaged packets, so this is another. */
import { OpusDecoder } from "opus-decoder";

/** The fields of the first header are those of RFC 7845, section 5.1. */
export async function opusDecoder([head]: readonly Buffer[]): Promise<(packet: Buffer) => Float32Array[]> {
  const channels = head[9];
  const mapping = head[18] > 0 && {
    streamCount: head[19],
    coupledStreamCount: head[20],
    channelMappingTable: [...head.subarray(21, 21 + channels)],
  };
  const decoder = new OpusDecoder({ channels, preSkip: head.readUInt16LE(10), ...mapping });
  await decoder.ready;
  return (packet) => {
    const { channelData, errors } = decoder.decodeFrame(packet);
    if (errors.length > 0) throw new Error(errors[0].message);
    return channelData;
  };
}
