import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/environment.js";

/** A folder imports only from those in earlier rows. docs/architecture.md says what each is for. */
const LAYERS = [
  ["common"],
  ["audio", "signal", "annotation"],
  ["speech"],
  ["prominence"],
  ["supervised"],
  ["detection"],
  ["files"],
  ["tables"],
  ["batch", "export", "training"],
  ["evaluation"],
  ["hosts", "report"],
  ["cli", "library"],
  ["index.ts"],
];
const layerOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));
const topOf = (path) => path.split(sep)[0];

const imports = readdirSync(join(ROOT, "src"), { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    [...readFileSync(join(ROOT, "src", file), "utf8").matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, name]) => ({
      file,
      name,
      from: topOf(file),
      to: name.startsWith(".") ? topOf(join(dirname(file), name)) : undefined,
    })),
  );

test("every folder has a layer, and imports only from the layers below it", () => {
  expect(imports.filter(({ from }) => layerOf(from) < 0)).toEqual([]);
  expect(imports.filter(({ from, to }) => to && to !== from && layerOf(to) >= layerOf(from))).toEqual([]);
});

test("the acoustics know no file, format or host, and the formats no acoustics", () => {
  const acoustic = ["signal", "speech", "prominence", "supervised"];
  const reachesOut = ({ name, to }) => name.startsWith("node:") || to === "audio" || to === "annotation";
  expect(imports.filter((entry) => acoustic.includes(entry.from) && reachesOut(entry))).toEqual([]);
});
