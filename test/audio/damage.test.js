import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { crc32 } from "../../src/audio/ogg/crc.js";
import { openAudio } from "../../src/audio/open.js";
import { InputError } from "../../src/common/errors.js";
import { FIXTURES, scratchFolder, testWith } from "../support/environment.js";
import { chunk, decode, ffmpeg, wav } from "./support.js";

const RAMP = Int16Array.from({ length: 100 }, (_, i) => i * 256);
const RAMP_AS_FLOATS = Array.from(RAMP, (sample) => sample / 32768);

function saved(bytes, name = "sound.wav") {
  const path = join(scratchFolder(), name);
  writeFileSync(path, bytes);
  return path;
}

afterEach(() => vi.unstubAllEnvs());

test("16-bit mono comes as integers in one reused buffer", async () => {
  const blocks = [];
  for await (const [samples] of (await openAudio(saved(wav(new Int16Array(400_000))))).blocks) blocks.push(samples);
  expect(blocks.length).toBeGreaterThan(2);
  expect(blocks.every((block) => block instanceof Int16Array && block.buffer === blocks[0].buffer)).toBe(true);
});

test.each([
  ["an odd chunk with its padding", { before: [chunk("note", Buffer.from("odd\0"), 3)] }],
  ["an odd chunk without its padding", { before: [chunk("note", Buffer.from("odd"))] }],
  ["a chunk after the samples", { after: [chunk("LIST", Buffer.from("INFO"))] }],
  ["the length 0 of a recorder that lost power", { dataSize: 0 }],
  ["a placeholder for its length", { dataSize: 0xffffffff }],
  ["fewer samples than it declares", { dataSize: 5000 }],
])("a WAV file with %s gives just its samples", async (_, layout) => {
  expect((await decode(saved(wav(RAMP, layout)))).channels).toEqual([RAMP_AS_FLOATS]);
});

test("an RF64 file that declares more samples than a number can count gives those that it has", async () => {
  const bytes = wav(RAMP, { before: [chunk("ds64", Buffer.alloc(28, 0xee))], dataSize: 0xffffffff });
  bytes.write("RF64");
  expect((await decode(saved(bytes))).channels).toEqual([RAMP_AS_FLOATS]);
});

test("NaN and infinite samples become silence, and loud ones stay", async () => {
  const samples = Float32Array.of(0.5, Number.NaN, Number.POSITIVE_INFINITY, -1e38, 3);
  expect((await decode(saved(wav(samples)))).channels).toEqual([[0.5, 0, 0, 0, 3]]);
});

test.each([
  ["is empty", Buffer.alloc(0), /sound.wav is damaged: it is empty/],
  ["has no samples", wav(new Int16Array(0)), /holds no samples/],
  ["has only tags", wav(new Int16Array(0), { after: [chunk("LIST", Buffer.from("INFO"))] }), /holds no samples/],
  ["stops in its header", wav(RAMP).subarray(0, 30), /header is incomplete/],
  ["has no channels", wav(RAMP, { channels: 0 }), /no channels/],
  ["has 1,000 channels", wav(RAMP, { channels: 1000 }), /limit of 64/],
  ["has a rate of 5 Hz", wav(RAMP, { rate: 5 }), /sampling rate of 5 Hz/],
])("a file that %s is refused with the cause", async (_, bytes, message) => {
  await expect(decode(saved(bytes))).rejects.toThrow(message);
});

test("a recording past the limit of duration is refused before it is read", async () => {
  const path = saved(wav(RAMP, { rate: 4000, dataSize: 0 }));
  truncateSync(path, 49 * 3600 * 4000 * 2);
  await expect(openAudio(path)).rejects.toThrow(/limit of 48 hours/);
});

testWith("ffmpeg")("text, and a video with no sound, are refused with the cause", async () => {
  await expect(decode(saved("Only some notes.\n"))).rejects.toThrow(/sound.wav is not audio/);
  const video = ffmpeg("-f lavfi -i color=s=32x32:d=0.2", join(scratchFolder(), "mute.mkv"));
  await expect(decode(video)).rejects.toThrow(/no sound track/);
});

testWith("ffmpeg")("without ffmpeg the usual formats are read, and the others say what to install", async () => {
  const folder = scratchFolder();
  const [video, ...usual] = ["m4a", "aiff", "flac", "mp3", "ogg", "opus"].map((extension) =>
    ffmpeg("-f lavfi -i sine=d=0.5:r=48000", join(folder, `tone.${extension}`)),
  );
  vi.stubEnv("PATH", folder);
  for (const path of usual) expect((await decode(path)).channels[0].length, path).toBe(24000);
  if (process.platform !== "darwin") await expect(decode(video)).rejects.toThrow(/install ffmpeg/);
});

testWith("ffmpeg")("FLAC that was cut short is read as far as it goes, but corruption is refused", async () => {
  const path = ffmpeg(`-i ${join(FIXTURES, "example.wav")}`, join(scratchFolder(), "a.flac"));
  const [bytes, whole] = [readFileSync(path), (await decode(path)).channels[0]];
  const [part] = (await decode(saved(bytes.subarray(0, bytes.length / 2)))).channels;
  expect(part.length).toBeGreaterThan(whole.length / 4);
  expect(part).toEqual(whole.slice(0, part.length));
  bytes[bytes.length >> 1] ^= 1;
  await expect(decode(saved(bytes))).rejects.toThrow(/corrupt after \d/);
});

testWith("ffmpeg")("one wrong bit in an Ogg page is noticed", async () => {
  const bytes = readFileSync(ffmpeg(`-i ${join(FIXTURES, "example.wav")}`, join(scratchFolder(), "a.ogg")));
  bytes[bytes.length >> 1] ^= 1;
  await expect(decode(saved(bytes))).rejects.toThrow(/pages are corrupt/);
});

testWith("ffmpeg")(
  "an Opus packet that claims any mode, on a page with a right checksum, is decoded or refused",
  async () => {
    const source = "-f lavfi -i anoisesrc=d=0.1:r=48000:seed=1 -b:a 100k -vbr off";
    const path = ffmpeg(source, join(scratchFolder(), "a.opus"));
    const bytes = readFileSync(path);
    const page = bytes.subarray(bytes.lastIndexOf("OggS"));
    vi.spyOn(console, "error").mockImplementation(() => {});
    const outcomes = new Set();
    for (let mode = 1; mode < 256; mode += 4) {
      page[27 + page[26]] = mode + (mode >> 7);
      page.writeUInt32LE(crc32(page.fill(0, 22, 26)), 22);
      writeFileSync(path, bytes);
      outcomes.add(
        await decode(path).then(
          () => "decoded",
          (error) => error.name,
        ),
      );
    }
    expect(outcomes).toContain("decoded");
    expect([...outcomes].filter((outcome) => outcome !== "decoded" && outcome !== "InputError")).toEqual([]);
  },
);

for (const extension of ["wav", "aiff", "flac", "mp3", "ogg", "opus"]) {
  testWith("ffmpeg")(`${extension} with random damage is read as finite samples or refused clearly`, async () => {
    const folder = scratchFolder();
    const path = ffmpeg(
      "-f lavfi -i anoisesrc=d=0.3:r=16000:seed=1 -metadata_header_padding 0",
      join(folder, `a.${extension}`),
    );
    const original = readFileSync(path);
    vi.stubEnv("PATH", folder);
    const position = fc.oneof(fc.nat(120), fc.nat(original.length - 1));
    const changes = fc.array(fc.tuple(position, fc.nat(255)), { maxLength: 6 });
    const property = fc.asyncProperty(changes, fc.option(position, { freq: 2 }), async (edits, cut) => {
      const bytes = Buffer.from(original);
      for (const [at, byte] of edits) bytes[at] = byte;
      writeFileSync(path, bytes.subarray(0, cut ?? undefined));
      await decode(path).then(
        ({ channels }) => expect(channels.flat().every(Number.isFinite)).toBe(true),
        (error) => expect(error).toBeInstanceOf(InputError),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
}
