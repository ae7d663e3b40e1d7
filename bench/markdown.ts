/** Prints a table as the docs hold it. */
export function printTable(header: readonly string[], rows: readonly (readonly string[])[]): void {
  const line = (cells: readonly string[]) => `| ${header.map((_, i) => cells[i] ?? "").join(" | ")} |`;
  console.log(`${[line(header), `${"|---".repeat(header.length)}|`, ...rows.map(line)].join("\n")}\n`);
}

/** A share or a kappa, without its leading zero. */
export function figure(value: number, decimals = 2): string {
  return value.toFixed(decimals).replace(/^(-?)0/, "$1");
}
