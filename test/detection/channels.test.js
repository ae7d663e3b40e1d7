import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { measureChannels } from "../../src/detection/measure.js";
import { joinedByTurns } from "../../src/detection/turns.js";
import { run3pro, scratchFolder, testWith } from "../support/environment.js";
import { analyse, EXAMPLE, joined, RATE, silence, syllables } from "../support/sounds.js";

const turn = joined(syllables(8, 0.25), silence(0.2));
const scaled = (samples, gain) => samples.map((sample) => gain * sample);
const turns = (...gains) => joined(...gains.map((gain) => scaled(turn, gain)));

function measure(...channels) {
  function* blocks() {
    for (let from = 0; from < channels[0].length; from += RATE)
      yield channels.map((samples) => samples.subarray(from, from + RATE));
  }
  return measureChannels(
    { openAudio: async () => ({ sampleRate: RATE, channelCount: channels.length, blocks: blocks() }) },
    {},
  );
}

test.each([
  ["the same sound", [turns(1, 1), turns(1, 1)], [1]],
  ["the same sound, louder on the right", [turns(0.3, 0.3), turns(1, 1)], [2]],
  ["a second speaker who comes in late", [turns(1, 1, 1, 0.3), turns(0.3, 0.3, 0.3, 1)], [1, 2]],
])("with %s, channels %j are measured from the start", async (_, channels, numbers) => {
  const measured = await measure(...channels);
  expect(measured.map(({ number }) => number)).toEqual(numbers);
  for (const { number, tracks } of measured) expect(tracks.energy).toEqual(analyse(channels[number - 1]).energy);
});

test("one tier's turns are each measured on the channel that carries them, whatever its gain", async () => {
  const channels = await measure(turns(1, 0.03, 1), turns(0.003, 0.1, 0.003));
  const expected = [channels[0].tracks.energy[112], channels[1].tracks.energy[332], channels[0].tracks.energy[552]];
  const [{ tracks }] = joinedByTurns(channels, [{ start: 0, end: 6.6 }]);
  expect([112, 332, 552].map((frame) => tracks.energy[frame])).toEqual(expected);
});

test("someone who talks over the tier's speaker on another channel is not taken for them", async () => {
  const channels = await measure(turns(1, 0.4, 0), turns(0.03, 1, 1));
  expect(joinedByTurns(channels, [{ start: 0, end: 4.4 }])).toBe(channels);
});

testWith("ffmpeg")("a long recording gives the same result on two threads as on one", async () => {
  const cwd = scratchFolder();
  execFileSync(
    "ffmpeg",
    ["-v", "error", "-stream_loop", "-1", "-i", EXAMPLE, "-t", "1230", "-ar", "8000", "long.wav"],
    { cwd },
  );
  for (const jobs of ["1", "2"])
    await run3pro(["detect", "long.wav", "--jobs", jobs, "--out-dir", jobs, "--score-tier"], { cwd });
  const [one, two] = ["1", "2"].map((folder) => readFileSync(join(cwd, folder, "long.TextGrid"), "utf8"));
  expect(two === one).toBe(true);
});
