/** Seeded copies of a labelled set as a worse recording, or another voice, would have given it. Needs Praat. */
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { execa } from "execa";
import { type Random, seededRandom } from "../src/common/random.js";
import { standardDeviation } from "../src/common/statistics.js";
import { type Clip, RATE, readClips, writeClips } from "./degradations/clips.js";
import { dialogues, type Microphones } from "./degradations/dialogues.js";
import { babble, mains, music, type Noise, pinkNoise } from "./degradations/noises.js";

/** `others` is speech from another set. */
export type Degradation = (clips: readonly Clip[], random: Random, others: readonly Clip[]) => Clip[] | Promise<Clip[]>;

const gainOf = (decibels: number) => 10 ** (decibels / 20);

export const DEGRADATIONS: Readonly<Record<string, Degradation>> = {
  "pink noise at 15 dB SNR": mixedWith(pinkNoise, 15),
  "telephone band": inPraat("Filter (pass Hann band): 300, 3400, 100"),
  "reverberation of 1.2 s": reverberated(1.2, -6),
  "babble at 5 dB SNR": mixedWith(babble(6), 5),
  "music at 10 dB SNR": mixedWith(music, 10),
  "music at 5 dB SNR": mixedWith(music, 5),
  "hum at 60 Hz, 10 dB SNR": mixedWith(mains(60, 8, 6), 10),
  "buzz at 50 Hz, 5 dB SNR": mixedWith(mains(50, 60, 3), 5),
  "gain step of 20 dB": gainStep(20),
  "a child's pitch, 450 Hz": inPraat("Change gender: 60, 600, 1.2, 450, 1, 1"),
  whisper: inPraat(`
    lpc = To LPC (autocorrelation): 18, 0.025, 0.005, 50
    Create Sound from formula: "breath", 1, 0, duration, ${RATE}, "randomGauss (0, 1)"
    plusObject: lpc
    Filter: "yes"
    Filter (pass Hann band): 350, 8000, 150`),
  "one speaker on each channel": takingTurns([
    [1, gainOf(-25)],
    [gainOf(-25), 1],
  ]),
  "two voices in one tier": takingTurns([[1, 1]]),
  "two voices, one 12 dB fainter": takingTurns([[1, gainOf(-12)]]),
};

/** Takes a folder of 16 kHz WAVs with their TextGrids, and resolves to the new one. Babble comes from the set beside it. */
export async function writeDegraded(from: string, to: string, degradation: Degradation, seed = 1): Promise<string> {
  const other = (await readdir(join(from, ".."))).find((name) => /^focus-[eq]/.test(name) && name !== basename(from));
  const others = other ? await readClips(join(from, "..", other)) : [];
  await writeClips(to, await degradation(await readClips(from), seededRandom(seed), others));
  return to;
}

function eachSound(
  change: (samples: Float32Array, random: Random, others: readonly Clip[]) => Float32Array,
): Degradation {
  return (clips, random, others) =>
    clips.map((clip) => ({ ...clip, channels: [change(clip.channels[0], random, others)] }));
}

export function mixedWith(noiseOf: Noise, signalToNoise: number): Degradation {
  return eachSound((speech, random, others) => {
    const noise = noiseOf(speech.length, random, others);
    const gain = standardDeviation(speech) / standardDeviation(noise) / gainOf(signalToNoise);
    return speech.map((sample, i) => sample + gain * noise[i]);
  });
}

/** The gain is turned up or down somewhere in the middle half of each recording, or of each ten seconds of a long one. */
export function gainStep(decibels: number): Degradation {
  return eachSound((speech, random) => {
    const stretch = Math.min(speech.length, 10 * RATE);
    const [first, phase] = [stretch * (0.25 + 0.5 * random()), random() < 0.5 ? 0 : 1];
    const isDown = (i: number) => Math.floor((i - first + stretch) / stretch) % 2 === phase;
    return speech.map((sample, i) => (isDown(i) ? sample * gainOf(-decibels) : sample));
  });
}

/** The direct sound and, from 5 ms on, noise that fades by 60 dB in `seconds`. The ratio of their energies is in dB. */
export function reverberated(seconds: number, directToReverberant: number): Degradation {
  const decay = Math.log(1000) / seconds;
  const amplitude = Math.sqrt((2 * decay) / RATE) / gainOf(directToReverberant);
  const response = `if col = 1 then 1 else (x > 0.005) * randomGauss (0, ${amplitude}) * exp (-${decay} * x) fi`;
  return inPraat(`
    Create Sound from formula: "room", 1, 0, ${seconds}, ${RATE}, "${response}"
    plusObject: sound
    Convolve: "sum", "zero"
    Extract part: 0, duration, "rectangular", 1, "no"`);
}

function takingTurns(microphones: Microphones): Degradation {
  return (clips, random) => dialogues(clips, microphones, random);
}

/** `commands` find the recording selected as `sound`, with its `duration`, and leave the result selected. */
export function inPraat(commands: string): Degradation {
  return async (clips, random) => {
    const folder = await mkdtemp(join(tmpdir(), "3pro-degraded-"));
    try {
      await writeClips(folder, clips);
      const script = `
        random_initializeWithSeedUnsafelyButPredictably (${Math.floor(1e9 * random())})
        files$# = fileNames$# ("*.wav")
        for i to size (files$#)
          sound = Read from file: files$# [i]
          duration = Get total duration
          ${commands}
          Scale peak: 0.9
          Save as WAV file: files$# [i]
          select all
          Remove
        endfor`;
      await writeFile(join(folder, "degrade.praat"), script);
      await execa("praat", ["--no-pref-files", "--no-plugins", "--run", join(folder, "degrade.praat")]);
      return await readClips(folder);
    } finally {
      await rm(folder, { recursive: true });
    }
  };
}
