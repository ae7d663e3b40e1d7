/** A number without the digits that are noise, which would only make a file larger. Never -0. */
export function rounded(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals + 0;
}

/** For an axis: the smallest step of 1, 2 or 5 times a power of ten that divides `range` into at most `most` parts. */
export function roundStep(range: number, most: number): number {
  const power = 10 ** Math.floor(Math.log10(range / most));
  return power * ([1, 2, 5].find((factor) => factor * power * most >= range) ?? 10);
}

/** The multiples of `step` from `low` to `high`, as they would be written. */
export function multiplesOf(step: number, low: number, high: number): number[] {
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, i) => Number(((first + i) * step).toPrecision(10)));
}
