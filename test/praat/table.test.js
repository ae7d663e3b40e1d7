import { readFileSync } from "node:fs";
import { describe, expect } from "vitest";
import { testWith } from "../support/environment.js";
import { command, createUser, detect, OPEN_EXAMPLE, WAV } from "./support.js";

const test = testWith("praat");
const DETECT = `plusObject: sound\n${detect()}`;
const toTable = (tiers = "(none)") => `selectObject: sound, grid\n${command("table", tiers)}`;

/** The rows of the Table that a script leaves selected, with Praat's ? for an empty cell. */
async function rowsAfter(user, script) {
  await user.run(`${script}\nSave as tab-separated file: "table.tsv"`);
  const [columns, ...rows] = user
    .readText("table.tsv")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));
}

describe("To Table (prominence)", () => {
  test("has the command line's cells for a corrected TextGrid", async () => {
    const user = createUser();
    const rows = await rowsAfter(
      user,
      `${OPEN_EXAMPLE}
      Set interval text: 1, 2, """Wé"""
      ${DETECT}
      Set interval text: 6, 3, "P"
      Save as text file: "example.TextGrid"
      ${toTable("emphasis, syllables")}`,
    );
    const columns = ["--column", "emphasis", "--column", "syllables"];
    const { stderr } = await user.command(
      "table",
      user.path("example.TextGrid"),
      "--audio",
      WAV,
      ...columns,
      "--output",
      user.path("t.json"),
    );
    const expected = JSON.parse(readFileSync(user.path("t.json"), "utf8")).map((row) =>
      Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, String(cell ?? "?")])),
    );
    expect(rows, stderr).toEqual(expected.map((row) => ({ ...row, file: "example" })));
    expect(rows[1]).toMatchObject({ label: "bought", prominent: "1", detected: "0" });
  });

  test("has each speaker's corrections after a second detection", async () => {
    const rows = await rowsAfter(
      createUser(),
      `${OPEN_EXAMPLE}
      a = Extract one tier: 1
      Set tier name: 1, "A - words"
      b = Copy: "b"
      Set tier name: 1, "B - words"
      plusObject: a
      grid = Merge
      ${DETECT}
      Set interval text: 4, 3, "P"
      ${DETECT}
      ${toTable()}`,
    );
    expect(
      rows
        .filter(({ label }) => label === "bought")
        .map(({ speaker, prominent }) => speaker + prominent)
        .sort(),
    ).toEqual(["A0", "B1"]);
  });

  test("names a misspelt tier", async () => {
    const { stderr } = await createUser().attempt(`${OPEN_EXAMPLE}\n${DETECT}\n${toTable("emfasis")}`);
    expect(stderr).toContain('tier "emfasis" under "Tiers"');
  });
});
