import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { median, quantile } from "../../src/common/statistics.js";
import { createDetector } from "../../src/detection/detector.js";
import { withSource } from "../../src/library/speech.js";
import { isUnitColumn, unitTable } from "../../src/tables/unit-table.js";
import { FIXTURES, ROOT, run3pro, SHARED, scratchFolder, testWith } from "../support/environment.js";
import { EXAMPLE, joined, noise, RATE, silence, tone } from "../support/sounds.js";

const MANUAL = readFileSync(join(ROOT, "docs/table.md"), "utf8");

async function rowsOf(source, options = {}, file = "anna_1.wav") {
  const { columns, rows } = unitTable(file, await (await createDetector(options)).detect(source), options);
  return Array.from(rows, (row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));
}

const rowsOfFile = (path, options) => withSource(path, {}, (source) => rowsOf(source, options, path));

test("tones of known pitch and level measure so, and what has no pitch or no sound is empty", async () => {
  const sine = (hertz, level) => tone(0.4, hertz, { level, harmonics: [1, 2] });
  const glide = sine((time) => 150 * 2 ** (time / 0.8), 0.1);
  const samples = joined(silence(0.2), sine(150, 0.1), sine(150, 0.2), glide, noise(0.4, 0.02), silence(0.8));
  const words = ["soft", "loud", "rising", "hiss", "mute"].map((label, i) => ({
    label,
    start: 0.25 + 0.4 * i,
    end: 0.55 + 0.4 * i,
  }));
  const [soft, loud, rising, hiss, mute] = await withSource({ samples, sampleRate: RATE, words }, {}, rowsOf);

  expect(soft).toMatchObject({ duration_ms: 300, pause_before_ms: undefined, pause_after_ms: 100, speaker: "anna" });
  expect(soft.f0_mean_hz).toBeCloseTo(150, 0);
  expect(soft.intensity_db).toBeCloseTo(10 * Math.log10((0.1 ** 2 + 0.05 ** 2) / 2 / 2e-5 ** 2), 0);
  expect(loud.intensity_re_speaker_db - soft.intensity_re_speaker_db).toBeCloseTo(6.02, 1);
  expect(rising.f0_range_st).toBeCloseTo((12 * 0.29) / 0.8, 0);
  expect(rising.f0_max_re_speaker_st).toBeCloseTo((12 * 0.34) / 0.8, 0);
  expect(hiss.tilt_db).toBeCloseTo(10 * Math.log10(2300 / 900), -0.5);
  expect(hiss).toMatchObject({ f0_mean_hz: undefined, f0_range_st: undefined, vowel_f0_max_hz: undefined });
  expect(mute).toMatchObject({ duration_ms: 300, intensity_db: undefined, tilt_db: undefined, vowel_start: undefined });
  expect(mute).toMatchObject({ utterance_position: 5, utterance_length: 5, pause_after_ms: undefined });
});

test("a word gets the label of the interval around it, or those of the intervals in it", async () => {
  const rows = await rowsOfFile(EXAMPLE, { column: ["emphasis", "sentences", "phones", "absent"] });
  const yellow = rows.find(({ label }) => label === "yellow");
  expect(yellow).toMatchObject({ label_emphasis: "P", label_sentences: expect.stringMatching(/ yellow /) });
  expect(yellow.label_phones.split(" ")).toHaveLength(4);
  expect(rows[0].label_emphasis).toBeUndefined();
  expect(rows[0]).not.toHaveProperty("label_absent");
});

test("the vowel lies in its word and holds the peak, and phrases are counted through", async () => {
  const rows = await rowsOfFile(EXAMPLE, { boundaries: true });
  for (const row of rows.filter(({ prominent }) => prominent)) {
    const times = [row.start, row.vowel_start, row.peak, row.vowel_end, row.end];
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  }
  expect(rows.map((row) => row.phrase_position === row.phrase_length)).toEqual(rows.map((row) => row.boundary >= 0.5));
});

test("the manual defines every column once, and each is known as ours", async () => {
  const [row] = await rowsOfFile(EXAMPLE, { boundaries: true, levels: 3, column: ["emphasis"] });
  const definitions = MANUAL.slice(0, MANUAL.indexOf("| Column | Praat's"));
  const defined = definitions.match(/^\| `[^|]+/gm).flatMap((cell) => cell.match(/(?<=`)[\w*]+(?=`)/g));
  const families = Object.keys(row).map((name) =>
    name
      .replace(/^share_.*/, "share_CUE")
      .replace(/^label_.*/, "label_TIER")
      .replace(/^vowel_(?!start|end).*/, "vowel_*"),
  );
  expect(defined.toSorted()).toEqual([...new Set(families)].sort());
  expect(Object.keys(row).filter((name) => !isUnitColumn(name))).toEqual([]);
});

/** Praat's value of each column, as a script of a phonetician's own would take it. */
const IN_PRAAT = {
  f0_mean_hz: (span) => `selectObject: pitch\nvalue = Get mean: ${span}, "Hertz"`,
  f0_max_hz: (span) => `selectObject: pitch\nvalue = Get maximum: ${span}, "Hertz", "none"`,
  f0_min_hz: (span) => `selectObject: pitch\nvalue = Get minimum: ${span}, "Hertz", "none"`,
  intensity_db: (span) => `selectObject: intensity\nvalue = Get mean: ${span}, "energy"`,
  tilt_db: (span) =>
    `selectObject: sound\nExtract part: ${span}, "rectangular", 1, "no"\nTo Spectrum: "yes"\n` +
    "value = Get band energy difference: 100, 1000, 1000, 3300",
};

async function differencesFromPraat(sounds, prefix) {
  const script = [];
  const ours = [];
  for (const sound of sounds) {
    script.push(`sound = Read from file: "${sound}"`, "pitch = To Pitch: 0.01, 60, 600");
    script.push("selectObject: sound", 'intensity = To Intensity: 100, 0, "yes"');
    for (const row of (await rowsOfFile(sound)).filter((row) => row[`${prefix}start`] !== undefined)) {
      for (const [column, query] of Object.entries(IN_PRAAT)) {
        script.push(query(`${row[`${prefix}start`]}, ${row[`${prefix}end`]}`), "appendInfoLine: value");
        ours.push([column, row[prefix + column]]);
      }
    }
  }
  const path = join(scratchFolder(), "measure.praat");
  writeFileSync(path, script.join("\n"));
  const theirs = (await execa("praat", ["--run", path])).stdout.split("\n").map(Number);
  return Object.keys(IN_PRAAT).map((wanted) => {
    const pairs = ours.flatMap(([column, value], i) => (column === wanted ? [[value, theirs[i]]] : []));
    const differences = pairs.map(([a, b]) => Math.abs(wanted.endsWith("hz") ? 12 * Math.log2(a / b) : a - b));
    return [wanted, differences.filter(Number.isFinite), pairs.length];
  });
}

const soundsIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith(".wav") ? join(folder, name) : []));

for (const [needs, name, folder, prefix] of [
  [["praat"], "synthetic words", join(FIXTURES, "corpus"), ""],
  [["praat", "shared"], "real words", join(SHARED, "speech/nl-todi"), ""],
  [["praat", "shared"], "real vowels", join(SHARED, "speech/nl-todi"), "vowel_"],
]) {
  testWith(...needs)(`${name} measure as in Praat, in semitones and dB`, async () => {
    for (const [column, differences, count] of await differencesFromPraat(soundsIn(folder), prefix)) {
      expect(differences.length, column).toBeGreaterThan(0.85 * count);
      expect(median(differences), column).toBeLessThan(0.6);
      expect(quantile(differences, 0.9), column).toBeLessThan(2.5);
    }
  });
}

/** What the manual's example in a language prints, run on the table of its first example. */
async function printedBy(language, program) {
  const cwd = scratchFolder();
  cpSync(FIXTURES, join(cwd, "fixtures"), { recursive: true });
  const blockOf = (name) => MANUAL.split(`\`\`\`${name}\n`)[1].split("```")[0];
  for (const line of blockOf("sh").trim().split("\n")) await run3pro(line.split(" ").slice(1), { cwd, reject: true });
  writeFileSync(join(cwd, "example"), blockOf(language));
  return (await execa(program, ["example"], { cwd })).stdout;
}

/** A test with the first of the programs that passes a probe, or else one that is skipped for want of a package. */
function testWithLibrary(debianPackage, programs, probe, name, body) {
  const program = programs.find((candidate) => spawnSync(candidate, probe).status === 0);
  (program ? test : testWith(debianPackage))(name, () => body(program));
}

testWithLibrary(
  "r-cran-lme4",
  ["Rscript"],
  ["-e", "find.package('lme4')"],
  "the manual's mixed model in R finds the higher pitch of the prominent words",
  async (program) => {
    const [, , t] = /^prominent +(.*)/m
      .exec(await printedBy("r", program))[1]
      .split(/ +/)
      .map(Number);
    expect(t).toBeGreaterThan(3);
  },
);

testWithLibrary(
  "python3-pandas",
  // Debian's packages serve its own Python, which need not be the first on the PATH.
  ["python3", "/usr/bin/python3"],
  ["-c", "import pandas"],
  "the manual's example in Python finds the prominent words longer",
  async (program) => {
    const [others, prominent] = (await printedBy("python", program)).match(/(?<=^[01] +)[\d.]+/gm).map(Number);
    expect(prominent).toBeGreaterThan(1.5 * others);
  },
);
