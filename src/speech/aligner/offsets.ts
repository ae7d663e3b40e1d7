/**
 * Where else in a recording an annotation might belong. In dense speech, shifted spans still lie on speech, but their
 * pauses no longer fall on its pauses. So the fit is measured at the edges, at every offset.
 */
import { sampleOf } from "../../common/sample.js";
import type { Span } from "../../common/span.js";
import { argMax, clamp } from "../../common/statistics.js";
import { FRAME_STEP, type FrameRange, type FrameTracks, PAUSE } from "../../signal/tracks.js";

/** The frames on each side of an edge that are compared. A shorter gap between spans is no pause. */
const FLANK = 25;
/** In frames. */
const SHIFT_STEP = 4;
const SAMPLE_SIZE = 60;

interface Offset {
  readonly seconds: number;
  /** 1 when every edge has speech inside and a pause outside, and 0 by chance. */
  readonly fit: number;
}

export interface EdgeFit {
  /** How many runs of spans the fits rest on. */
  readonly runs: number;
  readonly asGiven: number;
  /** The best first. Each lies well apart from 0 and from the others. */
  likelyOffsets(count: number): Offset[];
}

/** `spans` are in time order, and there is at least one. */
export function edgeFitOf(spans: readonly Span[], tracks: Pick<FrameTracks, "activity" | "start">): EdgeFit {
  const runs = sampleOf(runsOf(spans, tracks.start), SAMPLE_SIZE);
  const speechIn = speechCounter(tracks.activity);
  const fitAt = (shift: number) => {
    let total = 0;
    for (const run of runs) {
      const from = run.from + shift;
      const to = run.to + shift;
      total += speechIn(from, from + FLANK) - speechIn(from - FLANK, from);
      total += speechIn(to - FLANK, to) - speechIn(to, to + FLANK);
    }
    return total / (2 * FLANK * runs.length);
  };

  function likelyOffsets(count: number): Offset[] {
    // At least half of the runs must lie in the audio.
    const earliest = -runs[runs.length >> 1].to;
    const length = Math.ceil((tracks.activity.length - runs[(runs.length - 1) >> 1].from - earliest) / SHIFT_STEP);
    const fits = new Float32Array(length).map((_, i) => fitAt(earliest + i * SHIFT_STEP));
    const ruleOut = (at: number) =>
      fits.fill(-1, Math.max(0, at - FLANK / SHIFT_STEP), Math.max(0, at + FLANK / SHIFT_STEP + 1));
    ruleOut(-earliest / SHIFT_STEP);
    return Array.from({ length: count }, () => {
      const best = argMax(fits);
      const offset = { seconds: (earliest + best * SHIFT_STEP) * FRAME_STEP, fit: fits[best] };
      ruleOut(best);
      return offset;
    });
  }
  return { runs: runs.length, asGiven: fitAt(0), likelyOffsets };
}

/** The runs of spans between pauses. They may reach past the audio. */
function runsOf(spans: readonly Span[], audioStart: number): FrameRange[] {
  const runs: { from: number; to: number }[] = [];
  for (const span of spans) {
    const [from, to] = [span.start, span.end].map((time) => Math.round((time - audioStart) / FRAME_STEP));
    const last = runs.at(-1);
    if (last && from - last.to < FLANK) last.to = Math.max(last.to, to);
    else runs.push({ from, to });
  }
  return runs;
}

function speechCounter(activity: Uint8Array): (from: number, to: number) => number {
  const before = new Uint32Array(activity.length + 1);
  for (let frame = 0; frame < activity.length; frame++) {
    before[frame + 1] = before[frame] + Number(activity[frame] !== PAUSE);
  }
  return (from, to) => before[clamp(to, 0, activity.length)] - before[clamp(from, 0, activity.length)];
}
