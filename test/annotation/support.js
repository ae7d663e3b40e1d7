/** Annotation files written without the code under test, and outside judges of what that code writes. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { addTiers, readAnnotation } from "../../src/annotation/document.js";
import { SHARED, scratchFolder } from "../support/environment.js";

export const SEEDED = { seed: 3, numRuns: 150 };

export const readGrid = (content) => readAnnotation(Buffer.from(content), "textgrid");
export const readEaf = (content) => readAnnotation(Buffer.from(content), "eaf");
export const triples = (intervals) => intervals.map(({ start, end, label }) => [start, end, label]);
const intervals = (items) => items.map(([start, end, label]) => ({ start, end, label }));
export const tierNamed = (document, name) => document.tiers.find((tier) => tier.name === name);

export function newTier(items, details = {}) {
  return { name: "prominence", intervals: intervals(items), annotator: "3PRO test", vocabulary: ["P"], ...details };
}

/** Adds tiers, and gives the new file as bytes, as text and read back. */
export async function extended(document, tiers, options) {
  const { bytes, changed } = await addTiers(document, tiers, options);
  const buffer = Buffer.from(bytes);
  return { bytes: buffer, text: buffer.toString(), changed, document: await readAnnotation(bytes, document.format) };
}

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

/** A TextGrid's text. Tiers are `[name, items]`; an item is `[start, end, label]` or, for a point, `[time, label]`. */
export function gridText(tiers, { start = 0, end = 3, layout = "long" } = {}) {
  const classOf = (items) => (items[0]?.length === 2 ? '"TextTier"' : '"IntervalTier"');
  const values = (item) => item.map((value) => (typeof value === "string" ? quoted(value) : value));
  if (layout === "chronological") {
    const items = tiers
      .flatMap(([, own], i) => own.map((item) => [i + 1, ...values(item)]))
      .sort((a, b) => a[1] - b[1]);
    return [
      '"Praat chronological TextGrid text file"',
      `${start} ${end}   ! Time domain.`,
      `${tiers.length}   ! Number of tiers.`,
      ...tiers.map(([name, own]) => `${classOf(own)} ${quoted(name)} ${start} ${end}`),
      ...items.map((item) => item.join(" ")),
    ].join("\n");
  }
  const field = (depth, key, value) => (layout === "long" ? `${"    ".repeat(depth)}${key} ${value} ` : `${value}`);
  const title = (depth, text) => (layout === "long" ? ["    ".repeat(depth) + text] : []);
  const tierLines = ([name, items], i) => {
    const [noun, ...keys] =
      items[0]?.length === 2 ? ["points", "number", "mark"] : ["intervals", "xmin", "xmax", "text"];
    return [
      ...title(1, `item [${i + 1}]:`),
      field(2, "class =", classOf(items)),
      field(2, "name =", quoted(name)),
      field(2, "xmin =", start),
      field(2, "xmax =", end),
      field(2, `${noun}: size =`, items.length),
      ...items.flatMap((item, j) => [
        ...title(2, `${noun} [${j + 1}]:`),
        ...values(item).map((value, k) => field(3, `${keys[k]} =`, value)),
      ]),
    ];
  };
  return [
    'File type = "ooTextFile"\nObject class = "TextGrid"\n',
    field(0, "xmin =", start),
    field(0, "xmax =", end),
    field(0, "tiers?", "<exists>"),
    field(0, "size =", tiers.length),
    ...title(0, "item []: "),
    ...tiers.flatMap(tierLines),
    "",
  ].join("\n");
}

/**
 * An EAF's text. A tier has `name`, and `spans` of `[startMs, endMs, label]` or `refs` of `[parentId, label, previousId]`.
 * A time given as text names a slot without a time. Annotations are numbered a1, a2... through the file.
 */
export function eafText(tiers, { version = "3.0", header = "" } = {}) {
  const slots = new Map();
  let count = 0;
  const escaped = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const optional = (key, value) => (value === undefined ? "" : ` ${key}="${escaped(value)}"`);
  const slot = (time) => slots.get(time) ?? slots.set(time, `ts${slots.size + 1}`).get(time);
  const annotation = (name, attributes, label) =>
    `    <ANNOTATION><${name} ANNOTATION_ID="a${++count}"${attributes}>` +
    `<ANNOTATION_VALUE>${escaped(label)}</ANNOTATION_VALUE></${name}></ANNOTATION>`;
  const body = tiers.flatMap(({ name, parent, participant, spans = [], refs = [] }, i) => [
    `  <TIER LINGUISTIC_TYPE_REF="type${i}"${optional("PARENT_REF", parent)}${optional("PARTICIPANT", participant)}` +
      `${optional("TIER_ID", name)}>`,
    ...spans.map(([start, end, label]) =>
      annotation("ALIGNABLE_ANNOTATION", ` TIME_SLOT_REF1="${slot(start)}" TIME_SLOT_REF2="${slot(end)}"`, label),
    ),
    ...refs.map(([id, label, previous]) =>
      annotation("REF_ANNOTATION", ` ANNOTATION_REF="${id}"${optional("PREVIOUS_ANNOTATION", previous)}`, label),
    ),
    "  </TIER>",
  ]);
  const constraints = tiers.map(({ parent, refs }) => {
    if (!refs) return parent && "Included_In";
    return refs.some((ref) => ref[2]) ? "Symbolic_Subdivision" : "Symbolic_Association";
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<ANNOTATION_DOCUMENT AUTHOR="" DATE="2020-01-01T00:00:00Z" FORMAT="${version}" VERSION="${version}">`,
    `  <HEADER TIME_UNITS="milliseconds">${header}`,
    `    <PROPERTY NAME="lastUsedAnnotationId">${count}</PROPERTY>`,
    "  </HEADER>",
    "  <TIME_ORDER>",
    ...[...slots].map(
      ([time, id]) => `    <TIME_SLOT TIME_SLOT_ID="${id}"${typeof time === "number" ? ` TIME_VALUE="${time}"` : ""}/>`,
    ),
    "  </TIME_ORDER>",
    ...body,
    ...tiers.map(
      ({ refs }, i) =>
        `  <LINGUISTIC_TYPE${optional("CONSTRAINTS", constraints[i])} LINGUISTIC_TYPE_ID="type${i}" TIME_ALIGNABLE="${!refs}"/>`,
    ),
    ...[...new Set(constraints)].filter(Boolean).map((name) => `  <CONSTRAINT STEREOTYPE="${name}"/>`),
    "</ANNOTATION_DOCUMENT>",
    "",
  ].join("\n");
}

export async function runPraat(folder, script) {
  writeFileSync(join(folder, "script.praat"), script);
  const options = { env: { HOME: folder }, stripFinalNewline: false };
  return (await execa("praat", ["--run", "--utf8", join(folder, "script.praat")], options)).stdout;
}

/** What Praat finds in each of some files, in the form of `summaryOf`. */
export async function readByPraat(files) {
  const folder = scratchFolder();
  for (const [i, bytes] of files.entries()) writeFileSync(join(folder, `${i + 1}.TextGrid`), bytes);
  const output = await runPraat(
    folder,
    `for file to ${files.length}
      Read from file: string$ (file) + ".TextGrid"
      appendInfo: "␜", do ("Get start time"), "␟", do ("Get end time")
      for tier to do ("Get number of tiers")
        hasIntervals = Is interval tier: tier
        name$ = Get tier name: tier
        appendInfo: "␝", name$, "␟", hasIntervals
        if hasIntervals
          for i to do ("Get number of intervals...", tier)
            start = Get start time of interval: tier, i
            end = Get end time of interval: tier, i
            label$ = Get label of interval: tier, i
            appendInfo: "␞", start, "␟", end, "␟", label$
          endfor
        else
          for i to do ("Get number of points...", tier)
            time = Get time of point: tier, i
            label$ = Get label of point: tier, i
            appendInfo: "␞", time, "␟", time, "␟", label$
          endfor
        endif
      endfor
      Remove
    endfor
    appendInfo: "␜"`,
  );
  const rowsOf = (text) => text.split("␞").map((row) => row.split("␟"));
  return output
    .split("␜")
    .slice(1, -1)
    .map((file) => {
      const [[domain], ...tiers] = file.split("␝").map(rowsOf);
      return {
        domain: domain.map((time) => Number(time) + 0),
        tiers: tiers.map(([[name, hasIntervals], ...items]) => ({
          name,
          kind: hasIntervals === "1" ? "interval" : "point",
          items: items.map(([start, end, label]) => [Number(start) + 0, Number(end) + 0, label]),
        })),
      };
    });
}

/** Adding 0 turns -0 into 0. */
export function summaryOf({ start, end, tiers }) {
  return {
    domain: [start + 0, end + 0],
    tiers: tiers.map(({ name, kind, annotations }) => ({
      name,
      kind,
      items: annotations.map((item) => [item.start + 0, item.end + 0, item.label]),
    })),
  };
}

/** The public sample files with a name like `pattern`, and what Praat, xmllint and ELAN make of each. */
export function samples(pattern) {
  return readFileSync(join(SHARED, "formats/MANIFEST.tsv"), "utf8")
    .split("\n")
    .map((line) => line.split("\t"))
    .filter(([file]) => pattern.test(file))
    .map(([file, , , , , verdict, elan]) => ({
      file,
      verdict,
      elan,
      bytes: readFileSync(join(SHARED, "formats", file)),
    }));
}

/** xmllint's complaints, without line numbers. The oldest schema at hand stands in for older versions. */
export async function schemaErrors(bytes) {
  const version = Math.max(2.6, Number(/\sFORMAT="([\d.]+)"/.exec(bytes.toString())?.[1] ?? 3)).toFixed(1);
  const schema = join(SHARED, `formats/schema/EAFv${version}.xsd`);
  const { stderr } = await execa("xmllint", ["--nonet", "--noout", "--schema", schema, "-"], {
    input: bytes,
    reject: false,
  });
  return stderr.match(/error ?: .*/g) ?? [];
}

/** The faults of one tier that a schema does not catch, and that ELAN either refuses or leaves unrepaired. */
export function hiddenFaults(text, tierName) {
  const tags = (name, within = text) =>
    [...within.matchAll(new RegExp(`<(${name})\\s([^>]*)>`, "g"))].map((tag) => ({
      name: tag[1],
      index: tag.index,
      ...Object.fromEntries([...tag[2].matchAll(/(\w+)="([^"]*)"/g)].map(([, key, value]) => [key, value])),
    }));
  const tierOf = (name) => tags("TIER").find((tag) => tag.TIER_ID === name);
  const annotationsOf = ({ index }) => tags("\\w+_ANNOTATION", text.slice(index, text.indexOf("</TIER>", index)));
  const tier = tierOf(tierName);
  const own = annotationsOf(tier);
  const type = tags("LINGUISTIC_TYPE").find((tag) => tag.LINGUISTIC_TYPE_ID === tier.LINGUISTIC_TYPE_REF);
  const ids = tags("\\w+_ANNOTATION").map((tag) => tag.ANNOTATION_ID);
  const counter = Number(/lastUsedAnnotationId">(\d+)/.exec(text)?.[1] ?? Infinity);
  const checks = {
    "repeated id": own.every(({ ANNOTATION_ID: id }) => ids.indexOf(id) === ids.lastIndexOf(id)),
    "counter behind": own.every(({ ANNOTATION_ID: id }) => Number(id.slice(1)) <= counter),
    "wrong kind": own.every(({ name }) => (name === "REF_ANNOTATION") === (type.TIME_ALIGNABLE === "false")),
  };
  const slots = new Map(tags("TIME_SLOT").map((tag) => [tag.TIME_SLOT_ID, tag.TIME_VALUE]));
  const spanOf = (tag) => [slots.get(tag.TIME_SLOT_REF1), slots.get(tag.TIME_SLOT_REF2)];
  const parents = tier.PARENT_REF && annotationsOf(tierOf(tier.PARENT_REF));
  if (type.CONSTRAINTS === "Symbolic_Association") {
    const free = new Set(parents.map((tag) => tag.ANNOTATION_ID));
    checks["missing or shared parent"] = own.every((tag) => free.delete(tag.ANNOTATION_REF));
  } else {
    const times = own.flatMap(spanOf);
    checks["bad time"] = times.every((time) => /^\d+$/.test(time));
    checks["overlap or no length"] = times.every((time, i) => i === 0 || time - times[i - 1] >= i % 2);
    const isInside = ([start, end]) => parents.map(spanOf).some(([from, to]) => start - from >= 0 && to - end >= 0);
    checks["outside its parent"] = !parents || own.map(spanOf).every(isInside);
  }
  checks["missing constraint"] = !parents || tags("CONSTRAINT").some((tag) => tag.STEREOTYPE === type.CONSTRAINTS);
  checks["undescribed language"] = (text.match(/<CONTROLLED_VOCABULARY .*?<\/CONTROLLED_VOCABULARY>/gs) ?? []).every(
    (vocabulary) =>
      tags("CVE_VALUE", vocabulary).every(({ LANG_REF }) =>
        tags("DESCRIPTION", vocabulary).some((tag) => tag.LANG_REF === LANG_REF),
      ),
  );
  return Object.keys(checks).filter((fault) => !checks[fault]);
}

/** The lines of `before` that `after` does not have, in the same order. */
export function lostLines(before, after) {
  const lines = after.split("\n");
  let next = 0;
  return before.split("\n").filter((line) => {
    const found = lines.indexOf(line, next);
    if (found >= 0) next = found + 1;
    return found < 0;
  });
}
