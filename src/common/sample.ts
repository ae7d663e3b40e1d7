/** At most `size` of the items, evenly spread. By default, enough to judge a tier by. */
export function sampleOf<T>(items: readonly T[], size = 400): readonly T[] {
  if (items.length <= size) return items;
  return Array.from({ length: size }, (_, i) => items[Math.floor((i * items.length) / size)]);
}
