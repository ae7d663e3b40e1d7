/** Where to look for pitch, in Hz. */
export interface PitchRange {
  readonly floor: number;
  readonly ceiling: number;
}

/** The widest range that the tracker's buffers hold. */
export const WIDEST_RANGE: PitchRange = { floor: 40, ceiling: 1000 };

export const DEFAULT_RANGE: PitchRange = { floor: 60, ceiling: 600 };
