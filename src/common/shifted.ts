import { rounded } from "./rounding.js";
import type { Span } from "./span.js";

/** A span `seconds` later, without the rounding noise of floating point, so that 0.1 + 0.2 is written as 0.3. */
export function shiftedBy<T extends Span>(span: T, seconds: number): T {
  if (seconds === 0) return span;
  return { ...span, start: rounded(span.start + seconds, 9), end: rounded(span.end + seconds, 9) };
}
