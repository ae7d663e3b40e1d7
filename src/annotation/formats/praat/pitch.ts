/** Praat's Pitch and PitchTier files, as text, spreadsheet or binary. */
import { fileTooLarge, MAX_ANNOTATION_BYTES } from "../../limits.js";
import { openPraatFile, wrongClass } from "./open.js";
import type { ValueReader } from "./value-reader.js";

const EXPECTED = "Pitch or PitchTier";

interface PitchPoints {
  /** In rising order. */
  readonly times: number[];
  /** In Hz; 0 marks an unvoiced frame of a Pitch. */
  readonly frequencies: number[];
  /** A Pitch says where the speech is voiced; a PitchTier does not. */
  readonly hasVoicing: boolean;
}

export function readPitch(bytes: Uint8Array): PitchPoints {
  if (bytes.length > MAX_ANNOTATION_BYTES) throw fileTooLarge();
  const file = openPraatFile(bytes, EXPECTED);
  // The first version of Pitch differs from today's only in the size of its binary numbers.
  const isPitch = file.className === "Pitch 1" || (file.className === "Pitch" && file.form === "text");
  if (!isPitch && file.className !== "PitchTier") throw wrongClass(file, EXPECTED);
  const { reader } = file;
  const [_start, _end, count] = [reader.real(), reader.real(), reader.integer()];
  return isPitch ? readFrames(reader, count) : readPoints(reader, count);
}

function readFrames(reader: ValueReader, count: number): PitchPoints {
  const step = reader.real();
  if (step <= 0) throw reader.fault("the time step is not positive. Save the Pitch again from Praat.");
  const [firstTime, ceiling, _mostCandidates] = [reader.real(), reader.real(), reader.integer(2)];
  const frequencies: number[] = [];
  while (frequencies.length < count) {
    const [_intensity, candidates] = [reader.real(), reader.integer()];
    let chosen = 0;
    for (let i = 0; i < candidates; i++) {
      const [frequency, _strength] = [reader.real(), reader.real()];
      // Praat keeps the chosen candidate first, and counts one above the ceiling as unvoiced.
      if (i === 0 && frequency > 0 && frequency < ceiling) chosen = frequency;
    }
    frequencies.push(chosen);
  }
  return { times: frequencies.map((_, frame) => firstTime + frame * step), frequencies, hasVoicing: true };
}

function readPoints(reader: ValueReader, count: number): PitchPoints {
  const points: { time: number; frequency: number }[] = [];
  while (points.length < count) {
    const [time, frequency] = [reader.real(), reader.real()];
    if (frequency <= 0) throw reader.fault("a pitch point is not above 0 Hz. Give the points in hertz.");
    points.push({ time, frequency });
  }
  points.sort((a, b) => a.time - b.time);
  return {
    times: points.map((point) => point.time),
    frequencies: points.map((point) => point.frequency),
    hasVoicing: false,
  };
}
