/** What is timed. Each section runs in the scratch folder, and gives rows of the table. */
import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "rolldown";
import { BUNDLE_OPTIONS } from "../../scripts/bundle.js";
import { median, minimum } from "../../src/common/statistics.js";
import { call } from "../../src/hosts/praat/script.js";
import { makeAudio, makeCorpus, makeWords, type Reel } from "./material.js";
import { type Timing, timed, wallTime } from "./timing.js";

type Section = (material: { readonly speech: string; readonly reel: Reel }) => Promise<string[][]>;

const ROOT = resolve(import.meta.dirname, "../..");
const THREE_PRO = [process.execPath, join(ROOT, "dist/3pro.cjs")];
const TO_PITCH = "To Pitch: 0, 75, 600";
const PLUGIN_DEFAULTS = [
  "(automatic)",
  "3PRO+",
  "(none)",
  "prominent words",
  0.5,
  "prominence",
  "no",
  "(none)",
  "(none)",
];
const CLICK = call("runScript", join(ROOT, "plugin_3pro/detect.praat"), ...PLUGIN_DEFAULTS);
const HOUR = 3600;

const seconds = (value: number) => `${value.toPrecision(value < 1 ? 2 : 3)} s`;
const megabytes = ({ megabytes }: Timing) => `${Math.round(megabytes)} MB`;

function row(work: string, ours: number, name: string, theirs: number, target = ""): string[] {
  return [work, seconds(ours), `${name}, ${seconds(theirs)}`, (ours / theirs).toPrecision(3), target];
}

/** Every run writes its results anew. */
function detect(args: readonly string[], runs = 7): Promise<Timing> {
  const before = () => rmSync("results", { recursive: true, force: true });
  return timed([...THREE_PRO, "detect", ...args, "--out-dir", "results"], { runs, before });
}

function praat(script: string, runs = 3): Promise<Timing> {
  writeFileSync("bench.praat", script);
  return timed(["praat", "--no-pref-files", "--no-plugins", "--run", "bench.praat"], { runs });
}

/** The wall time of one step in Praat, by its own stopwatch. */
async function stepInPraat(preparation: string, step: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 5; run++) {
    const { output } = await praat(`${preparation}\nstopwatch\n${step}\nappendInfoLine: stopwatch`, 1);
    times.push(Number(output.trim().split("\n").at(-1)));
  }
  return minimum(times);
}

/** A script for the library, as a command. */
function program(code: string): string[] {
  return [process.execPath, "-e", `const library = require(${JSON.stringify(ROOT)} + "/dist/index.cjs"); ${code}`];
}

/** The CPU time that decoding a file takes, beyond starting Node. */
async function decodingTime(path: string): Promise<number> {
  await build({
    ...BUNDLE_OPTIONS,
    input: join(ROOT, "bench/speed/decode.ts"),
    output: { file: "decode.mjs", codeSplitting: false },
  });
  return Number((await timed([process.execPath, "decode.mjs", path])).output);
}

export const SECTIONS: Readonly<Record<string, Section>> = {
  async file({ reel }) {
    const [wav, grid] = [await makeAudio("ten.wav", 600), await makeWords("ten.TextGrid", reel, 600)];
    const pitch = await praat(`Read from file: "${wav}"\n${TO_PITCH}`, 5);
    const { cpu } = await detect([grid]);
    const rows = [
      row("10 min of 44.1 kHz WAV with words, CPU", cpu, "`To Pitch`", pitch.cpu, "≤ 0.1"),
      row(
        "The same with `--method 3pro`",
        (await detect([grid, "--method", "3pro"])).cpu,
        "`To Pitch`",
        pitch.cpu,
        "≤ 0.25",
      ),
      row(
        "The same from audio alone",
        (await detect([await makeAudio("alone.wav", 600)])).cpu,
        "with words",
        cpu,
        "≤ 1.2",
      ),
      row(
        "The same with an EAF",
        (await detect([await makeWords("elan.eaf", reel, 600), "--audio", wav])).cpu,
        "with a TextGrid",
        cpu,
        "≤ 1.2",
      ),
    ];
    for (const format of ["FLAC", "MP3"]) {
      const audio = await makeAudio(`packed.${format.toLowerCase()}`, 600);
      rows.push(
        row(
          `The same as ${format}`,
          (await detect([grid, "--audio", audio])).cpu,
          "WAV plus decoding",
          cpu + (await decodingTime(audio)),
          "≤ 1.2",
        ),
      );
    }
    return rows;
  },

  async start({ reel }) {
    await makeAudio("short.wav", 3);
    const grid = await makeWords("short.TextGrid", reel, 3);
    const commands = [
      [...THREE_PRO, "detect", grid, "--out-dir", "results"],
      [process.execPath, "-e", "0"],
    ];
    const times: number[][] = [[], []];
    // In turns, since the machine's speed drifts by more than the difference.
    for (let run = 0; run < 200; run++) {
      rmSync("results", { recursive: true, force: true });
      times[run % 2].push(wallTime(commands[run % 2]));
    }
    return [row("One 3 s file, wall", median(times[0]), "`node -e 0`", median(times[1]), "≤ 2.5")];
  },

  async praat({ reel }) {
    const open = (command: string, audio: string, grid: string) =>
      `sound = ${command}: "${audio}"\nRead from file: "${grid}"\nplusObject: sound`;
    const minute = open(
      "Read from file",
      await makeAudio("minute.wav", 60),
      await makeWords("minute.TextGrid", reel, 60),
    );
    const grid = await makeWords("hour.TextGrid", reel, HOUR);
    const hour = open("Open long sound file", await makeAudio("hour.wav", HOUR), grid);
    return [
      row(
        "A click in Praat, 1 min, wall",
        await stepInPraat(minute, CLICK),
        "`To Pitch`",
        await stepInPraat(minute, `selectObject: sound\n${TO_PITCH}`),
        "≤ 2",
      ),
      row(
        "Praat with a 1 h LongSound, wall",
        await stepInPraat(hour, CLICK),
        "the command",
        (await detect([grid], 3)).wall,
        "≤ 1.5",
      ),
    ];
  },

  async batch({ speech }) {
    const folder = await makeCorpus("batch", join(speech, "focus-expresso"), 2000, true);
    const loop = `for i to size (files$#)\nsound = Read from file: "${folder}/" + files$# [i]\n${TO_PITCH}\nplusObject: sound\nRemove\nendfor`;
    const pitch = await praat(`files$# = fileNames$# ("${folder}/*.wav")\n${loop}`, 1);
    const [one, two] = [await detect([folder, "--jobs", "1"], 3), await detect([folder, "--jobs", "2"], 3)];
    return [
      row("2,000 files of 3 s, CPU", one.cpu, "`To Pitch`", pitch.cpu, "≤ 0.25"),
      row("The same on one thread, wall", one.wall, "two threads", two.wall, "≥ 1.7"),
    ];
  },

  async long({ reel }) {
    const measure = async (hours: number, format: string) => {
      const audio = await makeAudio(`stereo.${format}`, hours * HOUR, 48_000, 2);
      const timing = await detect([await makeWords("stereo.TextGrid", reel, hours * HOUR), "--audio", audio], 1);
      rmSync(audio);
      return timing;
    };
    const [wav, oneFlac, tenFlac] = [await measure(1, "wav"), await measure(1, "flac"), await measure(10, "flac")];
    return [
      ["1 h of 48 kHz stereo WAV, peak memory", megabytes(wav), "", "", "≤ 200 MB"],
      ["10 h of the same as FLAC, peak memory", megabytes(tenFlac), "", "", "≤ 500 MB"],
      row("Those 10 h, CPU", tenFlac.cpu, "1 h", oneFlac.cpu, "≤ 10"),
    ];
  },

  async annotations({ reel }) {
    const audio = await makeAudio("ten.wav", 600);
    const rows: string[][] = [];
    for (const format of ["TextGrid", "eaf"]) {
      const timeFor = async (count: number) =>
        (await detect([await makeWords(`crowded.${format}`, reel, 600, count), "--audio", audio], 2)).cpu;
      rows.push(
        row(
          `10 min, with 200,000 annotations in the .${format}, CPU`,
          await timeFor(200_000),
          "20,000",
          await timeFor(20_000),
          "≤ 10",
        ),
      );
    }
    return rows;
  },

  async tools({ speech, reel }) {
    const set = join(speech, "focus-expresso");
    const corpora = [await makeCorpus("usual", set, 200), await makeCorpus("tenfold", set, 2000)];
    const recordings = [await makeAudio("six.wav", 360), await makeAudio("hour.wav", HOUR)];
    await Promise.all([makeWords("six.TextGrid", reel, 360), makeWords("hour.TextGrid", reel, HOUR)]);
    const parameters = (audio: string) =>
      `<PARAM><param name="audio">${audio}</param><param name="output">tier.xml</param></PARAM>`;
    const jobs: [string, string[], (input: string) => string[]][] = [
      ["`train` without labels, 100 min", corpora, (input) => [...THREE_PRO, "train", input, "--output", "model.json"]],
      [
        "`train` of 3PRO+, 100 min",
        corpora,
        (input) => [...THREE_PRO, "train", input, "--reference", "gold", "--output", "model.json"],
      ],
      [
        "`evaluate --sweep paper`, 100 min",
        corpora,
        (input) => [...THREE_PRO, "evaluate", input, "--reference", "gold", "--sweep", "paper"],
      ],
      ["`report`, 1 h", recordings, (input) => [...THREE_PRO, "report", input, "--output", "page.html"]],
      [
        "The recognizer, 1 h",
        recordings,
        (input) => ["sh", "-c", 'rm -f tier.xml; echo "$0" | "$@"', parameters(input), ...THREE_PRO, "elan"],
      ],
      ["The library's `detect`, 1 h", recordings, (input) => program(`library.detect("${input}")`)],
    ];
    const rows: string[][] = [];
    for (const [work, [usual, tenfold], commandFor] of jobs) {
      const [small, large] = [
        await timed(commandFor(usual), { runs: 2 }),
        await timed(commandFor(tenfold), { runs: 1 }),
      ];
      rows.push(row(`${work}, CPU`, large.cpu, "a tenth of it", small.cpu, "≤ 10"));
    }
    return rows;
  },
};
