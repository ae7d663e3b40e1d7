/** Makes docs/images/report.png from the example recording. Needs a build, Chromium and ImageMagick. */
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { chromium } from "playwright-core";

const folder = await mkdtemp(join(tmpdir(), "3pro-screenshot-"));
const report = join(folder, "report.html");
await execa(process.execPath, ["dist/3pro.cjs", "report", "fixtures/example.wav", "--output", report]);

const browser = await chromium.launch({
  executablePath: (await execa("which", ["chromium"])).stdout,
  args: ["--disable-lcd-text"],
});
const page = await browser.newPage({ viewport: { width: 1180, height: 1000 } });
await page.goto(pathToFileURL(report).href);
await page.getByRole("button", { name: /^rode: / }).press("f");
await page.getByRole("button", { name: /^yellow: / }).focus();
const height = await page
  .locator("article")
  .nth(1)
  .evaluate((article) => article.getBoundingClientRect().bottom + 8);
const input = await page.screenshot({ clip: { x: 0, y: 0, width: 1180, height } });
await browser.close();
// A palette makes the file a third of the size.
await execa("convert", ["png:-", "+dither", "-colors", "255", "-strip", "PNG8:docs/images/report.png"], { input });
await rm(folder, { recursive: true });
