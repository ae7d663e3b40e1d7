import { setValue, valueAt } from "./values";

const totals = memory.data(2 * 8 * 4, 16);

/**
 * The Viterbi path through `width` (at most 8) candidates a frame, as its pitch and cost in each frame. `pitches`
 * and `costs` hold one curve a candidate, end to end, and a pitch of 0 is unvoiced. A step costs by its size, or by the
 * change of voicing. Frames where `mask` is 0 are stepped over, and get 0. `origins` is scratch space as large as `costs`.
 */
export function cheapestPath(
  pathPitch: usize,
  pathCost: usize,
  pitches: usize,
  costs: usize,
  mask: usize,
  frames: i32,
  width: i32,
  stepCost: f32,
  voicingCost: f32,
  origins: usize,
): void {
  let previous = -1;
  for (let frame = 0; frame < frames; frame++) {
    setValue(pathPitch, frame, 0);
    setValue(pathCost, frame, 0);
    if (valueAt(mask, frame) === 0) continue;
    for (let to = 0; to < width; to++) {
      const pitch = valueAt(pitches, to * frames + frame);
      let best: f32 = previous < 0 ? 0 : f32.MAX_VALUE;
      let origin = 0;
      for (let from = 0; from < width && previous >= 0; from++) {
        const earlier = valueAt(pitches, from * frames + previous);
        const step = select<f32>(voicingCost, stepCost * abs(pitch - earlier), (pitch === 0) !== (earlier === 0));
        const total = valueAt(totals, from) + step;
        origin = select<i32>(from, origin, total < best);
        best = f32x4.extract_lane(f32x4.pmin(f32x4.splat(best), f32x4.splat(total)), 0);
      }
      setValue(totals, 8 + to, best + valueAt(costs, to * frames + frame));
      store<i32>(origins + ((frame * width + to) << 2), origin);
    }
    v128.store(totals, v128.load(totals, 32));
    v128.store(totals, v128.load(totals, 48), 16);
    previous = frame;
  }

  let candidate = 0;
  for (let other = 1; other < width; other++)
    if (valueAt(totals, other) < valueAt(totals, candidate)) candidate = other;
  for (let frame = previous; frame >= 0; frame--) {
    if (valueAt(mask, frame) === 0) continue;
    setValue(pathPitch, frame, valueAt(pitches, candidate * frames + frame));
    setValue(pathCost, frame, valueAt(costs, candidate * frames + frame));
    candidate = load<i32>(origins + ((frame * width + candidate) << 2));
  }
}
