const POLYNOMIAL = 0x04c11db7;

const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? POLYNOMIAL : 0);
  return crc;
});

/** Ogg's cyclic redundancy check. Unlike zlib's, it takes the most significant bit first, and inverts nothing. */
export function crc32(bytes: Uint8Array, earlier = 0): number {
  let crc = earlier | 0;
  for (let i = 0; i < bytes.length; i++) crc = (crc << 8) ^ TABLE[(crc >>> 24) ^ bytes[i]];
  return crc >>> 0;
}
