import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { SHARED, scratchFolder, testWith } from "../support/environment.js";
import { decode, ffmpeg, ffmpegPiped, largestDifference } from "./support.js";

const testWithFfmpeg = testWith("ffmpeg");

/** Stereo that starts silent, then is alike, unlike and at full scale, to call on every mode of a lossless codec. */
const VARIED = [
  "gt(t\\,0.2)*(0.9*sin(900*t*t)+0.05*random(0))",
  "gt(t\\,0.2)*if(lt(t\\,1)\\,0.8*sin(900*t*t)\\,if(lt(t\\,1.5)\\,0.99*sgn(sin(700*t))\\,1.98*random(1)-0.99))",
];
const varied = (channels) => `-f lavfi -i aevalsrc=${VARIED.slice(0, channels).join("|")}:s=44100:d=2`;

/** A click at 0.5 s in the first channel, and one at 1.5 s in the last. */
function clicks(rate, channels) {
  const click = (time) => `0.8*exp(-pow((t-${time})*3000\\,2))`;
  return `-f lavfi -i aevalsrc=${click(0.5)}${channels === 2 ? "|" : "+"}${click(1.5)}:s=${rate}:d=2`;
}

function timeOfClick(samples, sampleRate, from) {
  const second = samples.slice(from * sampleRate, (from + 1) * sampleRate);
  return from + second.indexOf(second.reduce((a, b) => Math.max(a, b))) / sampleRate;
}

describe("lossless audio has the samples that ffmpeg finds", () => {
  const forms = [
    ..."u8 s16le s24le s32le f32le f64le alaw mulaw".split(" ").map((codec) => ["wav", `-c:a pcm_${codec}`]),
    ["wav", "-rf64 always -write_bext 1"],
    ..."s8 u8 s16be s16le s24be s32be f32be f64be alaw mulaw".split(" ").map((codec) => ["aiff", `-c:a pcm_${codec}`]),
    ...[0, 5, 12].map((level) => ["flac", `-sample_fmt s16 -compression_level ${level}`]),
    ...["left_side", "right_side", "mid_side"].map((mode) => ["flac", `-sample_fmt s16 -ch_mode ${mode}`]),
    ["flac", "-sample_fmt s32 -compression_level 8"],
    ["flac", "-sample_fmt s32 -af aformat=u8 -frame_size 200 -ar 11025"],
    ["flac", "-sample_fmt s16 -ac 6 -frame_size 192"],
    ["au", "-c:a pcm_s16be"],
  ];
  for (const [extension, settings] of forms) {
    testWithFfmpeg(`${extension} ${settings}`, async () => {
      // The name tells nothing, since formats are known by their content.
      const path = ffmpeg(`${varied(2)} ${settings} -f ${extension}`, join(scratchFolder(), "sound.bin"));
      const expected = new Float32Array(Uint8Array.from(ffmpegPiped(`-i ${path} -f f32le`)).buffer);
      const { channels } = await decode(path);
      for (const [c, channel] of channels.entries()) {
        expect(
          largestDifference(
            channel,
            expected.filter((_, i) => i % channels.length === c),
          ),
        ).toBeLessThan(1e-7);
      }
    });
  }

  for (const format of ["wav", "aiff", "flac"]) {
    testWithFfmpeg(`${format} that was written to a pipe, so that its header has no length`, async () => {
      const folder = scratchFolder();
      writeFileSync(join(folder, "piped"), ffmpegPiped(`${varied(1)} -sample_fmt s16 -f ${format}`));
      const expected = await decode(ffmpeg(varied(1), join(folder, "plain.wav")));
      expect(largestDifference((await decode(join(folder, "piped"))).channels[0], expected.channels[0])).toBe(0);
    });
  }
});

describe("a click keeps its time", () => {
  const forms = [
    ["mp3", 44100, 1, "-b:a 128k"],
    ["mp3", 48000, 2, "-q:a 2"],
    ["mp3", 16000, 1, "-b:a 48k"],
    ["mp3", 8000, 2, "-b:a 48k"],
    ["mp3", 22050, 1, "-b:a 64k -write_xing 0 -id3v2_version 0"],
    ["ogg", 44100, 2, "-c:a libvorbis"],
    ["ogg", 16000, 1, "-c:a libvorbis"],
    ["opus", 48000, 2, "-c:a libopus"],
    ["opus", 16000, 1, "-c:a libopus -frame_duration 60 -page_duration 100000"],
    ["opus", 48000, 2, "-c:a libopus -mapping_family 255 -b:a 500k -frame_duration 120"],
    ["m4a", 44100, 2, "-c:a aac"],
    ["oga", 16000, 1, "-c:a flac"],
  ];
  for (const [extension, rate, channelCount, settings] of forms) {
    testWithFfmpeg(`in ${extension} at ${rate} Hz, ${settings}`, async () => {
      const path = ffmpeg(`${clicks(rate, channelCount)} ${settings}`, join(scratchFolder(), `a: ü.${extension}`));
      const { channels, sampleRate } = await decode(path);
      expect(timeOfClick(channels[0], sampleRate, 0)).toBeCloseTo(0.5, 3);
      expect(timeOfClick(channels.at(-1), sampleRate, 1)).toBeCloseTo(1.5, 3);
      const knowsItsEnd = extension !== "m4a" && !settings.includes("-write_xing 0");
      if (knowsItsEnd) expect(channels[0].length / sampleRate).toBe(2);
    });
  }

  for (const [extension, codecs] of [
    ["mkv", "-c:v mpeg4 -c:a flac"],
    ["mov", "-c:v mpeg4 -c:a pcm_s16le"],
    ["mts", "-c:v mpeg2video -c:a mp2"],
  ]) {
    testWithFfmpeg(`in ${extension} video whose sound starts 0.3 s late`, async () => {
      const inputs = `-f lavfi -i color=s=32x32:d=2.5 -itsoffset 0.3 ${clicks(48000, 1)}`;
      const { channels, sampleRate } = await decode(
        ffmpeg(`${inputs} ${codecs}`, join(scratchFolder(), `v.${extension}`)),
      );
      expect(timeOfClick(channels[0], sampleRate, 0)).toBeCloseTo(0.8, 2);
    });
  }

  testWithFfmpeg("in an MP3 file with a frame that cannot be decoded", async () => {
    const path = ffmpeg(`${clicks(48000, 1)} -b:a 128k -id3v2_version 0`, join(scratchFolder(), "a.mp3"));
    const frameSize = 384;
    writeFileSync(path, readFileSync(path).fill(0xee, 35 * frameSize + 4, 36 * frameSize));
    const { channels } = await decode(path);
    expect(channels[0].length).toBe(96000);
    expect(timeOfClick(channels[0].fill(0, 0, 60000), 48000, 1)).toBeCloseTo(1.5, 3);
  });

  testWithFfmpeg("in an Opus file that lost a page", async () => {
    const path = ffmpeg(`${clicks(48000, 1)} -page_duration 300000`, join(scratchFolder(), "a.opus"));
    writeFileSync(path, readFileSync(path, "latin1").split("OggS").toSpliced(5, 1).join("OggS"), "latin1");
    expect(timeOfClick((await decode(path)).channels[0], 48000, 1)).toBeCloseTo(1.5, 3);
  });
});

testWithFfmpeg("MP3 files that were joined are read to the end of the last", async () => {
  const path = ffmpeg(clicks(16000, 1), join(scratchFolder(), "a.mp3"));
  writeFileSync(path, Buffer.concat([readFileSync(path), readFileSync(path)]));
  expect((await decode(path)).channels[0].length / 16000).toBeCloseTo(4, 0);
});

testWithFfmpeg("MP3 and Vorbis have the samples that ffmpeg finds, but for rounding", async () => {
  for (const name of ["a.mp3", "a.ogg"]) {
    const path = ffmpeg(`${varied(2)} -af volume=0.3`, join(scratchFolder(), name));
    const expected = new Float32Array(Uint8Array.from(ffmpegPiped(`-i ${path} -af pan=mono|c0=c1 -f f32le`)).buffer);
    const ours = (await decode(path)).channels[1];
    expect(largestDifference(ours.slice(0, 80000), expected.slice(0, 80000))).toBeLessThan(1e-4);
  }
});

testWith(
  "praat",
  "ffmpeg",
  "shared",
)("every public sample that Praat opens has Praat's samples", async () => {
  const folder = scratchFolder();
  const rows = readFileSync(join(SHARED, "formats/MANIFEST.tsv"), "utf8").split("\n");
  const samples = rows.filter((row) => row.startsWith("audio/") && !row.includes("incomplete-chunk"));
  expect(samples.length).toBeGreaterThan(20);
  const script = join(folder, "export.praat");
  writeFileSync(script, 'Read from file: "sound"\nDown to Matrix\nSave as headerless spreadsheet file: "samples"\n');
  for (const row of samples) {
    const path = join(SHARED, "formats", row.split("\t")[0]);
    const { channels } = await decode(path);
    expect(channels[0].length, path).toBeGreaterThan(0);
    if (!row.includes("Praat: opens")) continue;
    writeFileSync(join(folder, "sound"), readFileSync(path));
    execFileSync("praat", ["--run", script], { stdio: "ignore" });
    const praats = readFileSync(join(folder, "samples"), "utf8").trim().split("\n");
    expect(channels.length, path).toBe(praats.length);
    for (const [c, line] of praats.entries()) {
      // Praat fills in zeros where a file is shorter than its header says.
      const expected = line.split("\t", row.includes("too small") ? channels[c].length : undefined).map(Number);
      expect(largestDifference(channels[c], expected), path).toBeLessThan(1e-7);
    }
  }
});
