const ID3_HEADER_SIZE = 10;

/** The length of the ID3v2 tag that the bytes begin with; 0 when they begin with none. */
export function id3Length(bytes: Buffer): number {
  if (bytes.length < ID3_HEADER_SIZE || bytes.toString("latin1", 0, 3) !== "ID3") return 0;
  const hasFooter = (bytes[5] & 0x10) !== 0;
  return (
    bytes.subarray(6, 10).reduce((size, byte) => (size << 7) | (byte & 0x7f), 0) + ID3_HEADER_SIZE * (hasFooter ? 2 : 1)
  );
}
