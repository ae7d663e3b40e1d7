/** Each parser of ours, with sound inputs to start from and what must hold for any input that it accepts. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { execa } from "execa";
import { addTiers, createAnnotation, readAnnotation, readMediaLinks } from "../../src/annotation/document.js";
import { classNameBytes, integerBytes, realBytes } from "../../src/annotation/formats/praat/binary.js";
import { readPitch } from "../../src/annotation/formats/praat/pitch.js";
import { tierBytes } from "../../src/annotation/formats/textgrid/print.js";
import type { AnnotationDocument, AnnotationFormat } from "../../src/annotation/model.js";
import { findSpeakers } from "../../src/annotation/speakers.js";
import { readTranscript } from "../../src/annotation/transcripts.js";
import { crc32 } from "../../src/audio/ogg/crc.js";
import { openAudio } from "../../src/audio/open.js";
import { readTierFile } from "../../src/hosts/elan/tier-file.js";

interface Target {
  samples(): Promise<Buffer[]>;
  /** Makes a damaged input pass its checksums, so that it reaches the code behind them. */
  mend?(bytes: Buffer): void;
  /** `path` is a file that holds `bytes`. */
  parse(bytes: Buffer, path: string): unknown;
}

const RECORDING = "fixtures/example.wav";
const sample = (name: string) => readFileSync(`scripts/fuzz/samples/${name}`);
const binaryFile = (className: string, ...parts: Uint8Array[]) =>
  Buffer.concat([Buffer.from("ooBinaryFile"), classNameBytes(className), ...parts]);

export const TARGETS: Readonly<Record<string, Target>> = {
  textgrid: {
    async samples() {
      const long = readFileSync("fixtures/corpus/anna_1.TextGrid");
      const chronological = sample("chronological.TextGrid");
      const grid = await readAnnotation(chronological, "textgrid");
      const heading = [realBytes(grid.start), realBytes(grid.end), integerBytes(1, 1), integerBytes(1)];
      const binary = binaryFile("TextGrid", ...heading, tierBytes(grid.tiers[0], grid));
      return [long, chronological, binary, gzipSync(long), Buffer.from(`\ufeff${chronological}`, "utf16le")];
    },
    parse: (bytes) => readAndExtend(bytes, "textgrid"),
  },
  eaf: {
    samples: async () => [sample("dependent-tiers.eaf")],
    async parse(bytes) {
      await readMediaLinks(bytes);
      await readAndExtend(bytes, "eaf");
    },
  },
  text: transcript(
    "# Talk\n[00:01] Anna: Well, <I want> [/] 'déjà vu' (.) [laughs] xxx.\nBen  0:04\n((coughs)) 我们回家。 &-uh goin(g)\n",
    "@Begin\n*CHI:\tmore\n\tjuice .\n%mor:\tn|juice\n*MOT:\tno .\n",
    "01 A: °h [geNAU] <<p> ja>\n02 B: ne,\n",
  ),
  subtitles: transcript(
    "1\n00:00:01,000 --> 00:00:02,500\nANNA: <i>one</i>\ntwo\n\n2\n00:00:02,000 --> 00:00:04,500\nBEN: three\n",
    "WEBVTT\n\nNOTE a\n\nid\n00:01.000 --> 00:02.500 line:0\n<v Anna>one &amp; &#233;\n",
  ),
  labels: transcript("0 1000000 sil\n1000000 3000000 w -1.5 one\n3000000 5000000 t -2.5 two\n", "0.5\t1.5\tone two\n"),
  whisper: transcript(
    '{"segments": [\n{"start": 1, "end": 2, "text": " one two", "speaker": "A", "words": [\n{"word": " one", "start": 1, "end": 1.5},\n{"word": " two", "start": 1.5, "end": 2}]}]}',
    '{"transcription": [\n{"offsets": {"from": 0, "to": 900}, "text": " one", "tokens": [\n{"text": " one", "offsets": {"from": 0, "to": 900}}]}]}',
  ),
  pitch: {
    samples: async () => [
      Buffer.from('"ooTextFile"\n"Pitch 1" 0 1 2 0.5 0.25 600 2\n1 2 100 0.9 0 0\n1 1 0 0\n'),
      binaryFile("PitchTier", realBytes(0), realBytes(1), integerBytes(2), ...[0.2, 100, 0.6, 150].map(realBytes)),
    ],
    parse(bytes) {
      const { times, frequencies } = readPitch(bytes);
      assert([...times, ...frequencies].every(Number.isFinite), "A time or frequency is not a number.");
    },
  },
  "elan-tier": {
    samples: async () => [
      Buffer.from(
        '<TIER columns="t">\n<span start="0.1" end="0.5"><v><p:></v></span>\n<span start="500" end="900"><v>a</v></span>\n</TIER>',
      ),
    ],
    parse(bytes) {
      const times = readTierFile(bytes.toString())?.flatMap(({ start, end }) => [start, end]) ?? [];
      assert(times.every(Number.isFinite), "A time is not a number.");
    },
  },
  wav: audio("-f wav", "-ac 2 -c:a pcm_s24le -f wav", "-c:a pcm_f32le -rf64 always -f wav", "-c:a pcm_alaw -f wav"),
  aiff: audio("-f aiff", "-c:a pcm_s16le -f aiff", "-ac 2 -c:a pcm_f32be -f aiff"),
  flac: audio("-f flac", "-ac 2 -sample_fmt s32 -frame_size 256 -f flac"),
  mp3: audio("-f mp3", "-ac 2 -ar 44100 -q:a 5 -f mp3"),
  ogg: { ...audio("-c:a libvorbis -f ogg", "-c:a libopus -f ogg"), mend: mendOggChecksums },
};

/** A transcript that can be read must have sound times, and convert to either format. */
function transcript(...texts: string[]): Target {
  return {
    samples: async () => texts.map((text) => Buffer.from(text)),
    async parse(bytes) {
      const from = await readTranscript(bytes);
      for (const { words, utterances } of findSpeakers(from)) {
        for (const { start, end } of words ?? utterances ?? []) assert(start >= 0 && end > start && end < Infinity);
      }
      for (const format of ["textgrid", "eaf"] as const)
        await createAnnotation(format, { span: from, from, tiers: [] });
    },
  };
}

/** Each of `encodings` tells ffmpeg how to make one sample. */
function audio(...encodings: string[]): Target {
  const encode = async (encoding: string) => {
    const options = `-v error -ss 0.3 -t 0.3 -i ${RECORDING} -bitexact ${encoding} -`;
    return Buffer.from(
      (await execa("ffmpeg", options.split(" "), { encoding: "buffer", stripFinalNewline: false })).stdout,
    );
  };
  return {
    samples: () => Promise.all(encodings.map(encode)),
    async parse(_, path) {
      const { blocks, channelCount } = await openAudio(path);
      for await (const block of blocks) {
        assert.equal(block.length, channelCount);
        for (const channel of block) assert(channel.every(Number.isFinite), "A sample is not a number.");
      }
    },
  };
}

function mendOggChecksums(bytes: Buffer): void {
  for (let at = bytes.indexOf("OggS"); at >= 0 && at + 27 <= bytes.length; at = bytes.indexOf("OggS", at + 27)) {
    const segments = bytes.subarray(at + 27, at + 27 + bytes[at + 26]);
    const end = segments.reduce((sum, size) => sum + size, at + 27 + segments.length);
    bytes.writeUInt32LE(0, at + 22);
    bytes.writeUInt32LE(crc32(bytes.subarray(at, end)), at + 22);
  }
}

/** A file that can be read must take a tier, keep its old ones, and convert to either format. */
async function readAndExtend(bytes: Buffer, format: AnnotationFormat): Promise<void> {
  const document = await readAnnotation(bytes, format);
  const [speaker] = findSpeakers(document);
  const intervals = (speaker?.words ?? [{ start: 0.1, end: 0.2 }]).map(({ start, end }) => ({
    start,
    end,
    label: "P",
  }));
  const parent = speaker?.words && speaker.tier;
  const tiers = [{ name: "prominence", intervals, parent, vocabulary: ["P"], annotator: "fuzz" }];
  const added = await addTiers(document, tiers, { replace: true, relativeMediaUrl: () => "../a.wav" });
  const again = await readAnnotation(added.bytes, format).catch((error) => assert.fail(`${error}`));
  // Letters outside ASCII are left out: in a file that mixes encodings, the replaced tier may have decided between them.
  const others = ({ tiers }: AnnotationDocument) =>
    tiers
      .filter(({ name }) => name !== "prominence")
      .map(({ name, annotations }) => JSON.stringify([name, annotations]).replace(/\P{ASCII}/gu, ""));
  assert.deepEqual(others(again), others(document));
  assert(!(await addTiers(again, tiers, { replace: true })).changed, "The new tier does not read back.");
  for (const other of ["textgrid", "eaf"] as const) {
    await createAnnotation(other, { span: document, from: document, tiers, replace: true });
  }
}
