/** A file's text, inlined by the build. */
declare module "*?raw" {
  const text: string;
  export default text;
}

/** A file's bytes in base 64, inlined by the build. */
declare module "*?base64" {
  const base64: string;
  export default base64;
}
