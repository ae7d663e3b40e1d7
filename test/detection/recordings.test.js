/** Recordings as people really have them. */
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { mean } from "../../src/common/statistics.js";
import { createDetector } from "../../src/detection/detector.js";
import { detect, features } from "../../src/index.js";
import { FIXTURES, SHARED, scratchFolder, testWith } from "../support/environment.js";
import { EXAMPLE, joined, noise, RATE, readSound, silence } from "../support/sounds.js";

const example = await readSound(EXAMPLE);
const { units: exampleUnits } = (await detect(EXAMPLE)).tiers[0];
const WORDS = exampleUnits.map(({ start, end, label }) => ({ start, end, label }));
const shifted = (words, seconds) =>
  words.map((word) => ({ ...word, start: word.start + seconds, end: word.end + seconds }));
const prominent = ({ tiers }) => tiers.flatMap(({ units }) => units.filter((unit) => unit.prominent));
const blank = (seconds) => new Float32Array(Math.round(seconds * example.sampleRate));
const cut = ({ start, end }) =>
  example.samples.subarray(Math.round(start * example.sampleRate), Math.round(end * example.sampleRate));

describe.each(["plus", "3pro"])("with %s", (method) => {
  test.each([
    ["silence", silence(8)],
    ["noise", noise(8, 0.3)],
  ])("%s has nothing prominent, with words or without", async (_, samples) => {
    for (const words of [undefined, WORDS]) {
      const result = await detect({ samples, sampleRate: RATE, words }, { method });
      expect(prominent(result)).toEqual([]);
      expect(result.notes.join()).toContain("No voiced speech");
      expect(result.tiers[0].units.every(({ score }) => Number.isFinite(score))).toBe(true);
    }
  });

  test("20 ms of a vowel have nothing prominent, and no samples are refused", async () => {
    const { peak } = exampleUnits[3];
    expect(
      prominent(await detect({ ...example, samples: cut({ start: peak, end: peak + 0.02 }) }, { method })),
    ).toEqual([]);
    await expect(detect({ ...example, samples: blank(0) }, { method })).rejects.toThrow("no samples");
  });

  test("a stressed word alone is prominent", async () => {
    const [word] = shifted([WORDS[3]], 0.2 - WORDS[3].start);
    const samples = joined(blank(0.2), cut(WORDS[3]), blank(0.2));
    expect(prominent(await detect({ ...example, samples, words: [word] }, { method }))).toHaveLength(1);
  });

  test("a word list does not come back blank", async () => {
    const listed = [3, 4, 6, 8, 13].map((i) => WORDS[i]);
    const samples = blank(2 * listed.length);
    const words = listed.map((word, i) => {
      samples.set(cut(word), (2 * i + 0.5) * example.sampleRate);
      return shifted([word], 2 * i + 0.5 - word.start)[0];
    });
    expect(prominent(await detect({ ...example, samples, words }, { method })).length).toBeGreaterThan(1);
  });

  test("a long label on silence is not prominent", async () => {
    const words = [...WORDS, { start: 8, end: 9.5, label: "breath" }];
    const result = await detect({ ...example, samples: joined(example.samples, blank(4)), words }, { method });
    expect(prominent(result).map(({ label }) => label)).not.toContain("breath");
  });
});

test("words that run past the audio, or lie on its silence, are refused", async () => {
  await expect(detect({ ...example, samples: cut({ start: 0, end: 3 }), words: WORDS })).rejects.toThrow(
    "does not fit",
  );
  await expect(detect({ ...example, samples: joined(blank(10), example.samples), words: WORDS })).rejects.toThrow(
    "later than its times say",
  );
});

test("one word beyond the end of a recording is enough to refuse it, while a last word may overhang a little", async () => {
  const last = WORDS.at(-1);
  const cutAt = (end) => detect({ ...example, samples: cut({ start: 0, end }), words: WORDS });
  await expect(cutAt(last.start)).rejects.toThrow("cut short");
  expect((await cutAt(last.end - 0.1)).tiers[0].units).toHaveLength(WORDS.length);
});

test("focus marks one word in each sentence of a short recording", async () => {
  const result = await detect(EXAMPLE, { focus: true });
  const utterances = [...new Set(exampleUnits.map(({ utterance }) => utterance))];
  expect(utterances.length).toBeGreaterThan(1);
  expect(prominent(result).map(({ utterance }) => utterance)).toEqual(utterances);
});

describe("a TextGrid", () => {
  const length = example.samples.length / example.sampleRate;
  const detectWith = async (samples, annotations, end = samples.length / example.sampleRate) => {
    const openAudio = async () => ({ sampleRate: example.sampleRate, channelCount: 1, blocks: [[samples]] });
    const tiers = [{ name: "words", kind: "interval", annotations }];
    const document = { format: "textgrid", start: 0, end, media: [], tiers };
    return (await (await createDetector({})).detect({ openAudio, document })).tiers[0].units;
  };
  const times = [0, 1, 2, 3];
  const repeated = joined(...times.map(() => example.samples));
  const repeatedWords = times.flatMap((i) => shifted(WORDS, i * length));

  test("is refused when its words and pauses lie on the speech by chance, however well its length fits", async () => {
    expect(await detectWith(repeated, repeatedWords)).toHaveLength(repeatedWords.length);
    await expect(detectWith(repeated, shifted(repeatedWords, 1).slice(0, -5))).rejects.toThrow(
      "earlier than its times say",
    );
  });

  test("is accepted when it has only every other word, and some of those are inaudible", async () => {
    const chosen = repeatedWords.filter((_, i) => i % 2 === 0);
    const samples = repeated.slice().fill(0, 0, Math.round(length * example.sampleRate));
    expect(await detectWith(samples, chosen)).toHaveLength(chosen.length);
  });

  test("may stop where a word ends, while the speech runs on", async () => {
    const first = WORDS.slice(0, 3);
    expect(await detectWith(example.samples, first, first[2].end)).toHaveLength(3);
  });

  test("is accepted when little voice is found, as long as that lies in its words", async () => {
    const mostlyVoiceless = joined(cut({ start: 0, end: WORDS[3].end }), blank(length - WORDS[3].end));
    expect(await detectWith(mostlyVoiceless, WORDS)).toHaveLength(WORDS.length);
  });
});

describe("two people on their own microphones", () => {
  const mixed = (own, other, gain) => own.map((value, i) => gain * (value + 0.1 * other[i]));
  const length = example.samples.length / example.sampleRate;
  const [first, second] = [joined(example.samples, blank(length)), joined(blank(length), example.samples)];
  const openAudio = async () => ({
    sampleRate: example.sampleRate,
    channelCount: 2,
    blocks: [[mixed(second, first, 0.05), mixed(first, second, 1)]],
  });

  test("each get their own channel, even when one is much quieter than the other's leak", async () => {
    const tiers = [
      ["A - words", 0],
      ["B - words", length],
    ].map(([name, offset]) => ({ name, kind: "interval", annotations: shifted(WORDS, offset) }));
    const document = { format: "textgrid", start: 0, end: 2 * length, media: [], tiers };
    const detection = await (await createDetector({})).detect({ openAudio, document });
    expect(detection.tiers.map(({ name, voice }) => [name, voice.channel])).toEqual([
      ["A - prominence", 2],
      ["B - prominence", 1],
    ]);
  });

  test("each get a tier from audio alone, without the other's leak", async () => {
    const { tiers } = await (await createDetector({})).detect({ openAudio });
    expect(tiers.map(({ name }) => name)).toEqual(["channel 1 - prominence", "channel 2 - prominence"]);
    expect(tiers[0].units[0].start).toBeGreaterThan(length);
    expect(tiers[1].units.at(-1).end).toBeLessThan(length);
  });

  test("each get a tier when they talk at once, while one voice on two channels gets one", async () => {
    const namesFor = async (block) => {
      const source = { openAudio: async () => ({ sampleRate: example.sampleRate, channelCount: 2, blocks: [block] }) };
      return (await (await createDetector({})).detect(source)).tiers.map(({ name }) => name);
    };
    const other = (await readSound(join(FIXTURES, "corpus/ben_1.wav"))).samples;
    const count = Math.min(other.length, example.samples.length);
    expect(await namesFor([example.samples.subarray(0, count), other.subarray(0, count)])).toHaveLength(2);
    const distant = example.samples.map((value, i) => -0.2 * value + 0.1 * (example.samples[i - 300] ?? 0));
    expect(await namesFor([distant, example.samples])).toEqual(["prominence"]);
  });
});

test("the user's own pitch replaces ours", async () => {
  const pitch = join(scratchFolder(), "own.PitchTier");
  writeFileSync(pitch, 'File type = "ooTextFile"\nObject class = "PitchTier"\n0 8 2\n0 100\n8 260\n');
  const [ours, { time, f0 }] = [await features(EXAMPLE), await features(EXAMPLE, { pitch })];
  for (const [frame, hertz] of f0.entries())
    expect(hertz).toBeCloseTo(ours.f0[frame] > 0 ? 100 + 20 * time[frame] : 0, 2);
});

const PADDING = 30.0037;
const VARIANTS = {
  "8 kHz": ["aresample=8000"],
  "48 kHz": ["aresample=48000"],
  FLAC: ["anull", "flac"],
  "20 dB quieter": ["volume=-20dB"],
  "a DC offset": ["volume=0.7,dcshift=0.1"],
  "a dead channel": ["pan=stereo|c1=c0"],
  "a minute of silence": [`adelay=${Math.round(PADDING * 16_000)}S,apad=pad_dur=30`, "wav", PADDING],
};

for (const [name, [filter, extension = "wav", shift = 0]] of Object.entries(VARIANTS)) {
  testWith("shared", "ffmpeg")(`real speech with ${name} keeps 95% of its decisions`, async () => {
    const folder = scratchFolder();
    const dutch = readdirSync(join(SHARED, "speech/nl-todi"))
      .filter((file) => file.endsWith(".wav"))
      .filter((_, i) => i % 12 === 0);
    const same = [];
    for (const path of ["fr-rhapsodie/M2001_first88s.wav", ...dutch.map((file) => `nl-todi/${file}`)]) {
      const original = join(SHARED, "speech", path);
      const grid = readFileSync(original.replace(/wav$/, "TextGrid"), "utf8");
      writeFileSync(
        join(folder, "copy.TextGrid"),
        grid.replace(/(?<=xm(in|ax) = )\S+/g, (time) => Number(time) + shift),
      );
      await execa("ffmpeg", ["-y", "-i", original, "-af", filter, join(folder, `copy.${extension}`)]);
      const [before, after] = [await detect(original), await detect(join(folder, "copy.TextGrid"))].map(
        ({ tiers }) => tiers[0].units,
      );
      same.push(...before.map((unit, i) => Number(unit.prominent === after[i].prominent)));
    }
    expect(mean(same)).toBeGreaterThanOrEqual(0.95);
  });
}

test("a TextGrid of a part with preserved times fits that part's sound file", async () => {
  const folder = scratchFolder();
  const grid = readFileSync(EXAMPLE.replace(/wav$/, "TextGrid"), "utf8");
  writeFileSync(
    join(folder, "part.TextGrid"),
    grid.replace(/(?<=xm(in|ax) = )\S+/g, (time) => Number(time) + 100),
  );
  copyFileSync(EXAMPLE, join(folder, "part.wav"));
  const { units } = (await detect(join(folder, "part.wav"))).tiers[0];
  for (const [i, { score }] of units.entries()) expect(score).toBeCloseTo(exampleUnits[i].score, 6);
});
