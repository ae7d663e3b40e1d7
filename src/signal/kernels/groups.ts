/** Takes the frames that a mask selects four at a time, and puts their results back in place. */
import { gatherFrames } from "./lanes";
import { PEAKS } from "./peaks";
import { setValue, valueAt } from "./values";

const group = memory.data(16, 16);

function member(lane: i32): i32 {
  return load<i32>(group + (lane << 2));
}

/** Selects the next four frames, repeating the last if need be. Gives the frame after them, or 0 when none is left. */
export function nextGroup(mask: usize, from: i32, frames: i32): i32 {
  let found = 0;
  let frame = from;
  for (; frame < frames && found < 4; frame++) {
    if (valueAt(mask, frame) === 0) continue;
    for (let lane = found; lane < 4; lane++) store<i32>(group + (lane << 2), frame);
    found++;
  }
  return found > 0 ? frame : 0;
}

/** Puts `length` samples around each frame's centre side by side. */
export function gatherGroup(lanes: usize, signal: usize, hop: i32, length: i32): void {
  gatherFrames(
    lanes,
    signal - (length << 1),
    hop * member(0),
    hop * member(1),
    hop * member(2),
    hop * member(3),
    length,
  );
}

export function groupValues(curve: usize): v128 {
  return f32x4(
    valueAt(curve, member(0)),
    valueAt(curve, member(1)),
    valueAt(curve, member(2)),
    valueAt(curve, member(3)),
  );
}

/** Writes the peaks into curves that lie end to end: first every peak's merit, then every peak's position. */
export function scatterPeaks(output: usize, count: i32, frames: i32): void {
  for (let rank = 0; rank < count; rank++) {
    for (let lane = 0; lane < 4; lane++) {
      setValue(output, rank * frames + member(lane), valueAt(PEAKS, 8 * rank + lane));
      setValue(output, (count + rank) * frames + member(lane), valueAt(PEAKS, 8 * rank + 4 + lane));
    }
  }
}
