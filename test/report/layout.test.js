import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { FIXTURES, scratchFolder, testWith } from "../support/environment.js";
import { detectedRows, exampleWith, intervals, marking, open, unit, WAV, words, writeReport } from "./support.js";

const test = testWith("chromium");
const ZOOMED = { viewport: { width: 683, height: 325 } };

test("the index sorts by any column, keeps its columns in view beside a long name, and can be returned to", async () => {
  const ours = (await detectedRows([WAV])).filter((row) => row.prominent).map(({ label }) => label);
  const folder = scratchFolder();
  const extras = { take_10: ["rode"], take_9: ["rode", "bought", "walk"], ["session_".repeat(25)]: [] };
  for (const [name, extra] of Object.entries(extras)) {
    exampleWith(
      [
        ["words", intervals],
        ["gold", marking([...ours, ...extra])],
      ],
      name,
      folder,
    );
  }
  const page = await open(await writeReport([folder, "--reference", "gold"]), ZOOMED);
  const sortedBy = async (name) => {
    await page.getByRole("button", { name, exact: true }).click();
    return (await page.locator("nav .link").allTextContents()).map((file) => file.slice(0, 6));
  };
  expect(await sortedBy("File")).toEqual(["sessio", "take_9", "take_1"]);
  expect(await sortedBy("Differ from gold")).toEqual(["take_9", "take_1", "sessio"]);
  expect(await sortedBy("Differ from gold")).toEqual(["sessio", "take_1", "take_9"]);
  expect(await page.locator("nav").evaluate((nav) => nav.scrollWidth - nav.clientWidth)).toBe(0);

  const link = page.getByRole("button", { name: "take_9.TextGrid" });
  await link.click();
  expect((await link.boundingBox()).y).toBeLessThan(0);
  await page.getByRole("button", { name: "Back to the index" }).click();
  expect(await link.evaluate((element) => element === document.activeElement)).toBe(true);
  expect((await link.boundingBox()).y).toBeGreaterThanOrEqual(0);
});

for (const viewport of [ZOOMED.viewport, { width: 390, height: 700 }, { width: 341, height: 162 }]) {
  test(`nothing covers the chosen word or its mark at ${viewport.width} × ${viewport.height}`, async () => {
    const page = await open(await writeReport([WAV]), { viewport });
    await page.locator(".transcript").getByText("We").click();
    for (const { label } of words) {
      const isClear = await page.evaluate(() =>
        [...document.activeElement.querySelectorAll(".box, .flip")].map((part) => {
          const { x, y, width, height } = part.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2) === part;
        }),
      );
      expect(isClear, label).toEqual([true, true]);
      await page.keyboard.press("ArrowRight");
    }
  });
}

test("in forced colours, marks, words and curves take the system's colours", async () => {
  const page = await open(await writeReport([WAV]), { forcedColors: "active", colorScheme: "dark" });
  await unit(page, "yellow").click();
  const colourOf = (selector, property) =>
    page
      .locator(selector)
      .first()
      .evaluate((element, name) => getComputedStyle(element)[name], property);
  const [text, paper] = [await colourOf("h1", "color"), await colourOf("html", "backgroundColor")];
  expect(text).toBe("rgb(255, 255, 255)");
  for (const selector of [".mark", ".labels text", "text.name", ".sound"])
    expect(await colourOf(selector, "fill")).toBe(text);
  expect(await colourOf(".prominent:not(:hover) .column", "fill")).toBe(paper);
  expect(await colourOf(".raises", "backgroundColor")).not.toBe(paper);
});

testWith("chromium", "pdftotext")("on paper there is a key, and no heading is parted from its figure", async () => {
  const page = await open(await writeReport([join(FIXTURES, "corpus")]));
  for (const height of ["297mm", "200mm", "150mm"]) {
    const { stdout } = await execa("pdftotext", ["-layout", "-", "-"], {
      input: await page.pdf({ width: "210mm", height }),
    });
    const sheets = stdout.trimEnd().split("\f");
    expect(sheets[0]).toContain("low to high score");
    expect(sheets.length).toBeGreaterThan(3);
    for (const sheet of sheets.slice(1))
      expect(sheet.trimEnd().split("\n").at(-1)).toMatch(/^\s*Time \(s\)|^[\s\d.]+$/);
  }
});
