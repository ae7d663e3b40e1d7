/** A browser module with its imports, bundled into one script by the build. */
declare module "*?script" {
  const text: string;
  export default text;
}
