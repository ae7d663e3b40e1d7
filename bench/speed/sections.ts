/** What is timed. Each section runs in the scratch folder, and gives the rows of one table. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { shiftedBy } from "../../src/common/shifted.js";
import { median } from "../../src/common/statistics.js";
import { call } from "../../src/hosts/praat/script.js";
import { clearResults, detect, praat, ROOT, stepInPraat, THREE_PRO, TO_PITCH, toPitchTime } from "./commands.js";
import { makeAudio, makeCorpus, makeTier, makeTranscript, type Reel } from "./material.js";
import { type Timing, timed, wallTime } from "./timing.js";

type Section = (material: { readonly speech: string; readonly reel: Reel }) => Promise<string[][]>;

// biome-ignore format: the form's fields
const PLUGIN_DEFAULTS = ["(automatic)", "3PRO+", "(none)", "prominent words", 0.5, "prominence", "no", "(none)", "(none)"];
const CLICK = call("runScript", join(ROOT, "plugin_3pro/detect.praat"), ...PLUGIN_DEFAULTS);
const [TEN_MINUTES, HOUR] = [600, 3600];

const seconds = (value: number) => `${value.toPrecision(value < 1 ? 2 : 3)} s`;
const memoryRow = (work: string, { megabytes }: Timing) => [work, `${Math.round(megabytes)} MB`];

function row(work: string, ours: number, toPitch?: number, other?: readonly [name: string, time: number]): string[] {
  const compared = other ? [`${other[0]}, ${seconds(other[1])}`, (ours / other[1]).toFixed(2)] : [];
  return [work, seconds(ours), toPitch ? (toPitch / ours).toFixed(1) : "", ...compared];
}

async function withWords(name: string, reel: Reel, duration: number): Promise<string> {
  await makeAudio(`${name}.wav`, duration);
  return makeTier(`${name}.TextGrid`, reel, duration, "words");
}

export const SECTIONS: Readonly<Record<string, Section>> = {
  async file({ reel }) {
    const [grid, toPitch] = [await withWords("ten", reel, TEN_MINUTES), await toPitchTime(TEN_MINUTES)];
    const alone = await makeAudio("alone.wav", TEN_MINUTES);
    const room = "[0]areverse,volume=0.4[other];[0][other]amix[mix];[mix]aecho=1:1:43|97|151:0.5|0.4|0.3";
    await execa("ffmpeg", ["-i", alone, "-filter_complex", room, "room.wav"]);
    await execa("ffmpeg", ["-i", alone, "-ar", "48000", "-ac", "2", "-c:a", "pcm_s24le", "field.wav"]);
    const late = { ...reel, words: reel.words.map((word) => shiftedBy(word, 0.06)) };
    const variants = {
      "with loose times, refined": [await makeTier("late.TextGrid", late, TEN_MINUTES, "words"), "--audio", alone],
      "from sentences": [await makeTier("sentences.TextGrid", reel, TEN_MINUTES, "sentences"), "--audio", alone],
      "from one plain transcript": [alone, "--transcript", makeTranscript("text.txt", reel, TEN_MINUTES)],
      "from audio alone": [alone],
      "with `--method 3pro`": [grid, "--method", "3pro"],
      "with an EAF": [await makeTier("elan.eaf", reel, TEN_MINUTES, "words"), "--audio", alone],
      "in stereo, with one voice": [grid, "--audio", await makeAudio("stereo.wav", TEN_MINUTES, 44_100, 2)],
      "in stereo, at 48 kHz and 24 bits": [grid, "--audio", "field.wav"],
      "as FLAC": [grid, "--audio", await makeAudio("packed.flac", TEN_MINUTES)],
      "as MP3": [grid, "--audio", await makeAudio("packed.mp3", TEN_MINUTES)],
      "with echoes and a second talker, unchecked": [grid, "--audio", "room.wav", "--trust-annotation"],
    };
    const { cpu } = await detect([grid], 7);
    const rows = [row("10 min of 44.1 kHz WAV with words, CPU", cpu, toPitch, ["`To Pitch`", toPitch])];
    for (const [variant, args] of Object.entries(variants))
      rows.push(row(`The same ${variant}`, (await detect(args)).cpu, toPitch, ["the first row", cpu]));
    return rows;
  },

  async hour({ reel }) {
    const [grid, toPitch] = [await withWords("hour", reel, HOUR), await toPitchTime(HOUR)];
    const onCores = (cores: string) =>
      timed(["taskset", "-c", cores, ...THREE_PRO, "detect", grid, "--out-dir", "results"], { before: clearResults });
    const [two, one] = [await onCores("0,1"), await onCores("0")];
    const rows = [row("1 h with words on one core, wall", one.wall, toPitch, ["two cores", two.wall])];
    const result = [join("results", grid), "--audio", "hour.wav", "--replace"];
    const recognizer = '<PARAM><param name="audio">hour.wav</param><param name="output">tier.xml</param></PARAM>';
    const commands = {
      "`table`": [...THREE_PRO, "table", ...result, "--output", "words.csv"],
      "`report`": [...THREE_PRO, "report", ...result, "--output", "page.html"],
      "The recognizer": ["sh", "-c", 'rm -f tier.xml; echo "$0" | "$@"', recognizer, ...THREE_PRO, "elan"],
      "The library": [
        process.execPath,
        "-e",
        "require(process.argv[1]).detect('hour.wav')",
        join(ROOT, "dist/index.cjs"),
      ],
    };
    for (const [work, command] of Object.entries(commands)) {
      const { cpu } = await timed(["taskset", "-c", "0", ...command], { runs: 2 });
      rows.push(row(`${work}, 1 h, CPU`, cpu, toPitch, ["`detect`", one.cpu]));
    }
    return rows;
  },

  async batch({ speech }) {
    const set = join(speech, "focus-expresso");
    const [words, text] = [
      await makeCorpus("words", set, 2000, "TextGrid"),
      await makeCorpus("text", set, 2000, "txt"),
    ];
    const loop = `for i from 0 to 1999\nsound = Read from file: "words/'i'.wav"\n${TO_PITCH}\nplusObject: sound\nRemove\nendfor`;
    const toPitch = (await praat(loop)).cpu;
    const [one, two] = [await detect([words], 2), await detect([words], 2, 2)];
    return [
      row("2,000 files of 3 s with words, CPU", one.cpu, toPitch),
      row("The same from text", (await detect([text], 1)).cpu, toPitch),
      row("The same with words on one thread, wall", one.wall, toPitch, ["two threads", two.wall]),
    ];
  },

  async start({ reel }) {
    const inputs = [[await withWords("short", reel, 3)], [await makeAudio("spoken.wav", 3)]];
    makeTranscript("spoken.txt", reel, 3);
    const commands = [
      [process.execPath, "-e", "0"],
      ...inputs.map((input) => [...THREE_PRO, "detect", ...input, "--out-dir", "results"]),
    ];
    const times: number[][] = commands.map(() => []);
    // In turns, since the machine's speed drifts by more than the difference.
    for (let run = 0; run < 120; run++) {
      clearResults();
      times[run % commands.length].push(wallTime(commands[run % commands.length]));
    }
    const [node, words, text] = times.map(median);
    return [
      row("One 3 s file with words, wall", words, undefined, ["`node -e 0`", node]),
      row("The same from text", text, undefined, ["`node -e 0`", node]),
    ];
  },

  async praat({ reel }) {
    const open = (command: string, name: string) =>
      `sound = ${command}: "${name}.wav"\nRead from file: "${name}.TextGrid"\nplusObject: sound`;
    await withWords("minute", reel, 60);
    const command = await detect([await withWords("hour", reel, HOUR)], 2, 2);
    const [minute, hour] = [open("Read from file", "minute"), open("Open long sound file", "hour")];
    const toPitch = await stepInPraat(minute, `selectObject: sound\n${TO_PITCH}`);
    return [
      row("A click in Praat, 1 min, wall", await stepInPraat(minute, CLICK), toPitch),
      row("Praat with a 1 h LongSound, wall", await stepInPraat(hour, CLICK), undefined, ["the command", command.wall]),
    ];
  },

  async memory({ reel }) {
    const words = await detect([await withWords("hour", reel, HOUR)], 1, 2);
    const spoken = await makeAudio("lecture.wav", HOUR, 16_000);
    const text = await detect([spoken, "--transcript", makeTranscript("lecture.txt", reel, HOUR)], 1, 2);
    // The rate makes no difference to the memory, only to the size of the file.
    const audio = await makeAudio("day.wav", 10 * HOUR, 8000, 2);
    const day = await detect([await makeTier("day.TextGrid", reel, 10 * HOUR, "words")], 1, 2);
    rmSync(audio);
    return [
      memoryRow("1 h with words, peak memory", words),
      memoryRow("1 h from one plain transcript", text),
      memoryRow("10 h of stereo with words", day),
    ];
  },

  async growth({ speech, reel }) {
    const audio = await makeAudio("ten.wav", TEN_MINUTES);
    const rows: string[][] = [];
    const addRow = async (work: string, usual: number, timeFor: (count: number) => Promise<Timing>) =>
      rows.push(
        row(`${work}, CPU`, (await timeFor(10 * usual)).cpu, undefined, ["a tenth", (await timeFor(usual)).cpu]),
      );
    for (const format of ["TextGrid", "eaf"]) {
      await addRow(`10 min, with 200,000 annotations in the .${format}`, 20_000, async (count) =>
        detect([await makeTier(`crowded.${format}`, reel, TEN_MINUTES, "words", count), "--audio", audio], 1),
      );
    }
    await addRow("`train` on 1,000 files", 100, async (count) => {
      const corpus = await makeCorpus(`corpus${count}`, join(speech, "focus-expresso"), count, "TextGrid");
      return timed([...THREE_PRO, "train", corpus, "--reference", "gold", "--output", "model.json"], { runs: 1 });
    });
    return rows;
  },
};
