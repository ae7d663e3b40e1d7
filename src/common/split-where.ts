/** Cuts a list into runs, between each two neighbours that `isBreak` parts. */
export function splitWhere<T>(items: readonly T[], isBreak: (item: T, next: T) => boolean): T[][] {
  const runs: T[][] = [];
  items.forEach((item, i) => {
    if (i === 0 || isBreak(items[i - 1], item)) runs.push([item]);
    else runs[runs.length - 1].push(item);
  });
  return runs;
}
