/** Numbers as the pages write them. */

export function digits(number: number): string {
  return number.toLocaleString("en");
}

export function percent(part: number, whole: number): string {
  return whole === 0 ? "–" : `${Math.round((100 * part) / whole)}%`;
}
