/** Turns measured features into the rows that a learner sees. */
import { clamp, dot, mean, standardDeviation } from "../common/statistics.js";
import type { Value } from "./features/feature-set.js";
import type { Row } from "./learners/learner.js";
import type { Column } from "./types.js";

/** Keeps one wild measurement from deciding a unit alone. */
const MAX_DEVIATIONS = 5;
/** A symbol's class shares start from this many units of the usual kind, so that a rare symbol says little. */
const PRIOR_COUNT = 5;

/**
 * A symbolic feature becomes each class's share among the units with that symbol, so that the distance between two
 * symbols is their value difference (MVDM). A feature that never varies is left out.
 */
export function fitColumns(names: readonly string[], rows: readonly Value[][], labels: readonly number[]): Column[] {
  const classes = [...new Set(labels)].sort();
  return names.flatMap((feature, index) => {
    const values = rows.map((row) => row[index]);
    if (values.every((value) => value === values[0])) return [];
    // The shares sum to 1, so the first class's adds nothing.
    const codes = typeof values[0] === "string" ? classes.slice(1).map((label) => sharesOf(label, values, labels)) : [];
    const columns = (codes.length > 0 ? codes : [undefined]).map((code): Column => {
      const numbers = values.map((value) => code?.get(String(value)) ?? Number(value));
      return {
        feature,
        centre: mean(numbers),
        spread: standardDeviation(numbers),
        ...(code && { symbols: [...code] }),
      };
    });
    return columns.filter(({ spread }) => spread > 1e-9);
  });
}

function sharesOf(label: number, symbols: readonly Value[], labels: readonly number[]): Map<string, number> {
  const hits = labels.map((other) => Number(other === label));
  const usual = mean(hits);
  const tallies = new Map<string, { hits: number; count: number }>();
  symbols.forEach((symbol, index) => {
    const tally = tallies.get(String(symbol)) ?? { hits: PRIOR_COUNT * usual, count: PRIOR_COUNT };
    tallies.set(String(symbol), { hits: tally.hits + hits[index], count: tally.count + 1 });
  });
  return new Map([...tallies].map(([symbol, { hits, count }]) => [symbol, hits / count]));
}

/** Reads a unit's values for these columns. A symbol that training never met counts as a usual one. */
function readerOf(names: readonly string[], columns: readonly Column[]): (values: readonly Value[]) => number[] {
  const readers = columns.map(({ feature, centre, spread, symbols }) => {
    const index = names.indexOf(feature);
    const code = symbols && new Map(symbols);
    return (values: readonly Value[]) => {
      const value = code ? (code.get(String(values[index])) ?? centre) : Number(values[index]);
      return clamp((value - centre) / spread || 0, -MAX_DEVIATIONS, MAX_DEVIATIONS);
    };
  });
  return (values) => readers.map((read) => read(values));
}

/** Takes the columns from the best correlated with the labels down, except those too like one already taken. */
export function pruneColumns(
  columns: readonly Column[],
  limit: number,
  { names, rows, labels }: { names: readonly string[]; rows: readonly Value[][]; labels: readonly number[] },
): Column[] {
  const target = unitVector(labels);
  const candidates = columns.map((column) => {
    const vector = unitVector(rows.flatMap(readerOf(names, [column])));
    return { column, vector, relevance: Math.abs(dot(vector, target)) };
  });
  const kept: typeof candidates = [];
  for (const candidate of candidates.sort((a, b) => b.relevance - a.relevance)) {
    if (kept.every(({ vector }) => Math.abs(dot(vector, candidate.vector)) <= limit)) kept.push(candidate);
  }
  return columns.filter((column) => kept.some((candidate) => candidate.column === column));
}

/** Centred and of length 1, so that the product of two is their correlation. */
function unitVector(values: readonly number[]): Float64Array {
  const centre = mean(values);
  const length = standardDeviation(values) * Math.sqrt(values.length);
  return Float64Array.from(values, (value) => (value - centre) / length);
}

/**
 * What each input of a learner holds: the columns of each unit in the context window, then, with any context, whether
 * the unit is its utterance's first and its last.
 */
export function inputNames(columns: readonly Column[], context: number): string[] {
  const window = Array.from({ length: 2 * context + 1 }, () => columns.map(({ feature }) => feature));
  return [...window.flat(), ...(context > 0 ? ["first_in_utterance", "last_in_utterance"] : [])];
}

/** Encodes one utterance's units. A neighbour beyond its edge is all zeros, which is the usual unit. */
export function encoder(names: readonly string[], columns: readonly Column[], context: number) {
  const read = readerOf(names, columns);
  const inputs = inputNames(columns, context).length;
  return (utterance: readonly Value[][]): Row[] => {
    const own = utterance.map(read);
    return own.map((_, index) => {
      const row = new Float64Array(inputs);
      for (let place = 0; place <= 2 * context; place++) {
        row.set(own[index + place - context] ?? [], place * columns.length);
      }
      if (context > 0) row.set([Number(index === 0), Number(index === own.length - 1)], inputs - 2);
      return row;
    });
  };
}
