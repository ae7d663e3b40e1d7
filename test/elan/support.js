/** ELAN's side of the recognizer protocol, written without the code under test. */
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import sax from "sax";
import { expect } from "vitest";
import { run3pro, scratchFolder } from "../support/environment.js";

/** Every element of a well-formed XML text, in order, with its attributes and its own text. */
export function elementsOf(xml) {
  const elements = [];
  const parser = sax.parser(true);
  parser.onopentag = ({ name, attributes }) => elements.push({ element: name, text: "", ...attributes });
  parser.ontext = (text) => {
    if (elements.length > 0) elements.at(-1).text += text.trim();
  };
  parser.onerror = (error) => {
    throw error;
  };
  parser.write(xml).close();
  return elements;
}

/** Installs the recognizer under an awkward name, and gives its folder. */
export async function install() {
  const extensions = join(scratchFolder(), "ELAN é 7.0", "extensions");
  const { exitCode, stderr } = await run3pro(["install", "elan", "--dir", extensions]);
  expect(exitCode, stderr).toBe(0);
  return join(extensions, "3pro");
}

/** As ELAN writes it, labels unescaped. A span is `[startMs, endMs, label]`. */
export function tierFile(spans) {
  const seconds = (milliseconds) => (milliseconds / 1000).toFixed(3);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<TIER xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" columns="tier_1">',
    ...spans.map(
      ([start, end, label]) => `\t<span start="${seconds(start)}" end="${seconds(end)}"><v>${label}</v></span>`,
    ),
    "</TIER>\n",
  ].join("\n");
}

/** Presses Start: every control sends its default unless `given` has its id. A list of spans stands for a tier. */
export async function start(folder, given) {
  const scratch = scratchFolder();
  const panel = elementsOf(readFileSync(join(folder, "3pro.cmdi"), "utf8"));
  const startTime = Date.now() - 1000;
  const output = given.output ?? join(scratch, "talk & more_output123.xml");
  if (!given.output) writeFileSync(output, "");
  const params = panel
    .filter(({ element }) => ["input", "output", "numparam", "textparam"].includes(element))
    .map(({ element, text: id, default: preset = "" }) => {
      let value = element === "output" ? output : (given[id] ?? preset);
      if (Array.isArray(value)) {
        writeFileSync(join(scratch, `${id}.xml`), tierFile(value));
        value = join(scratch, `${id}.xml`);
      }
      if (element === "numparam" && Number.isInteger(Number(value))) value = `${Number(value)}.0`;
      return `<param name="${id}">${String(value).replaceAll("&", "&amp;")}</param>`;
    });
  const input = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<PARAM xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">',
    '<param name="InvocationContext">3pro 2026-05-04 12:00:00+0000</param>',
    ...params,
    "</PARAM>\n",
  ].join("\n");

  const [program, ...args] = panel.find(({ element }) => element === "recognizer").runLinux.split(/\s+/);
  const bare = { cwd: folder, env: { PATH: "/nonexistent" }, extendEnv: false };
  const { all } = await execa(program, args, { ...bare, input, all: true, reject: false });
  const isOffered = statSync(output).mtimeMs >= startTime;
  const written = readFileSync(output, "utf8");
  return { lines: all.split("\n"), report: all, written, isOffered, tiers: () => tiersIn(written) };
}

function tiersIn(xml) {
  const tiers = {};
  let spans;
  for (const { element, columns, start, end, text } of elementsOf(xml)) {
    if (element === "TIER") spans = tiers[columns] = [];
    if (element === "span") {
      expect(`${start} ${end}`).toMatch(/^\d+ \d+$/);
      spans.push([Number(start), Number(end)]);
    }
    if (element === "v") spans.at(-1).push(text);
  }
  return tiers;
}
