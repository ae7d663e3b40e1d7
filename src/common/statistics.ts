/** Summaries of a list of numbers. Those that an empty list leaves undefined are 0 for it, so that NaN never spreads. */

type Numbers = ArrayLike<number>;

export function sum(values: Numbers): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: Numbers): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

/** The population standard deviation. */
export function standardDeviation(values: Numbers): number {
  const centre = mean(values);
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - centre) ** 2;
  return values.length === 0 ? 0 : Math.sqrt(squares / values.length);
}

/** The index of the first largest value. */
export function argMax(values: Numbers): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** The index of the first smallest value. */
export function argMin(values: Numbers): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] < values[best]) best = i;
  return best;
}

export function maximum(values: Numbers): number {
  return values.length === 0 ? 0 : values[argMax(values)];
}

export function minimum(values: Numbers): number {
  return values.length === 0 ? 0 : values[argMin(values)];
}

/** The value that a `share` (0 to 1) of the list lies below, interpolated linearly. */
export function quantile(values: Numbers, share: number): number {
  if (values.length === 0) return 0;
  const sorted = new Float64Array(values).sort();
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

export function median(values: Numbers): number {
  return quantile(values, 0.5);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** Probabilities that add up to 1, for choosing one of several. */
export function softmax(logOdds: readonly number[]): number[] {
  const highest = maximum(logOdds);
  const odds = logOdds.map((value) => Math.exp(value - highest));
  const total = sum(odds);
  return odds.map((value) => value / total);
}

/** The product of `vector` with as many entries of `table`, from `offset` on. */
export function dot(vector: Numbers, table: Numbers, offset = 0): number {
  // Two sums let the processor overlap the additions.
  const last = vector.length - 1;
  let even = last % 2 === 0 ? vector[last] * table[offset + last] : 0;
  let odd = 0;
  for (let i = 0; i < last; i += 2) {
    even += vector[i] * table[offset + i];
    odd += vector[i + 1] * table[offset + i + 1];
  }
  return even + odd;
}

/** Values that differ only by rounding all become 0. */
export function zScores(values: Numbers): Float64Array {
  const centre = mean(values);
  const spread = standardDeviation(values);
  return new Float64Array(values).map((value) => (spread > 1e-5 ? (value - centre) / spread : 0));
}
