/** Writes values into an array, or into a longer copy when they do not fit, and returns that array. */
export function written<T extends Float32Array | Int16Array | Uint8Array>(
  array: T,
  values: ArrayLike<number>,
  offset: number,
): T {
  const length = offset + values.length;
  let target = array;
  if (length > array.length) {
    target = new (array.constructor as new (length: number) => T)(Math.max(length, Math.ceil(1.5 * array.length)));
    target.set(array);
  }
  target.set(values, offset);
  return target;
}
