/** The manual's examples run, and its links lead somewhere. */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { COMMAND, FIXTURES, ROOT, scratchFolder, testWith } from "./support/environment.js";

const PAGES = [".", "docs"].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name)),
);
const CODE_BLOCK = /^ *```(\w*)\n(.*?)^ *```$/gms;

const proseOf = (path) => readFileSync(path, "utf8").replace(CODE_BLOCK, "");

/** In order, each `js` block and each line of an `sh` block that starts with `3pro`. */
function examplesOf(path) {
  return [...readFileSync(path, "utf8").matchAll(CODE_BLOCK)].flatMap(([, language, code]) => {
    if (language === "js") return [{ language, code }];
    const lines = language === "sh" ? (code.replaceAll("\\\n", "").match(/^ *3pro\b.*/gm) ?? []) : [];
    return lines.map((line) => ({ language, code: line }));
  });
}

/** A folder with the fixtures, where `3pro` is a command and a package. It is also the home folder. */
function createReader() {
  const home = scratchFolder();
  const bin = join(home, "node_modules/.bin");
  cpSync(FIXTURES, join(home, "fixtures"), { recursive: true });
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(home, "node_modules/3pro"));
  symlinkSync(COMMAND, join(bin, "3pro"));
  const env = { HOME: home, XDG_CONFIG_HOME: "", PATH: [bin, process.env.PATH].join(delimiter) };
  const run = execa({ cwd: home, env, stdin: "ignore", reject: false });
  return ({ language, code }) => {
    if (language === "sh") return run("bash", ["-o", "pipefail", "-c", code]);
    writeFileSync(join(home, "example.mjs"), code);
    return run(process.execPath, ["example.mjs"]);
  };
}

/** As GitHub makes them from the headings. */
function anchorsOf(path) {
  const headings = proseOf(path).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function brokenLinksOf(path) {
  const prose = proseOf(path).replace(/`[^`\n]*`/g, "");
  const links = prose.match(/(?<=\]\(|(?:src|href)=")[^)" ]+/g) ?? [];
  return links.filter((link) => {
    if (/^[a-z]+:/.test(link)) return false;
    const [file, anchor] = link.split("#").map(decodeURI);
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
}

test("a link to a missing file, image or heading is noticed", () => {
  const page = join(scratchFolder(), "page.md");
  writeFileSync(page, "# A `b`, c\n[1](#a-b-c) [2](page.md) [3](#d) [4](gone.md) ![5](gone.png)");
  expect(brokenLinksOf(page)).toEqual(["#d", "gone.md", "gone.png"]);
});

describe.each(PAGES)("%s", (page) => {
  const path = join(ROOT, page);
  test("has links and images that resolve", () => expect(brokenLinksOf(path)).toEqual([]));

  const examples = examplesOf(path);
  if (examples.length === 0) return;
  testWith("bash")("has examples that run in order", async () => {
    const run = createReader();
    for (const example of examples) {
      const { exitCode, stderr } = await run(example);
      expect(exitCode, `${example.code}\n${stderr}`).toBe(0);
    }
  });
});
