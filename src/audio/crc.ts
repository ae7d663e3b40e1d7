/** A cyclic redundancy check as FLAC and Ogg use it: most significant bit first, from 0, with nothing inverted. */
export function crcOf(width: 16 | 32, polynomial: number): (bytes: Uint8Array, earlier?: number) => number {
  const spare = 32 - width;
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let crc = byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? polynomial << spare : 0);
    return crc;
  });
  return (bytes, earlier = 0) => {
    let crc = earlier << spare;
    for (let i = 0; i < bytes.length; i++) crc = (crc << 8) ^ table[(crc >>> 24) ^ bytes[i]];
    return crc >>> spare;
  };
}
