/** Tells, at little cost, whether channels carry the same sound: then their levels rise and fall together. */
import { argMax } from "../common/statistics.js";
import { blockPowers, type Samples } from "./samples.js";

/** In seconds. */
const WINDOW = 0.05;
/** Ratios of powers: 4 dB, 30 dB and 1 dB. */
const [TOLERANCE, SPEECH_RANGE, LOUDER] = [2.5, 1000, 1.25];
/** How many loud windows must differ. One that agrees takes back a fraction of one. */
const [ENOUGH, FORGIVEN] = [5, 0.25];

export class ChannelComparison {
  private readonly windowLength: number;
  private readonly totals: Float64Array;
  private peak = 0;
  private doubt = 0;

  constructor(sampleRate: number, channelCount: number) {
    this.windowLength = 8 * Math.round((WINDOW * sampleRate) / 8);
    // Not 0, so that a channel of digital silence has a level to compare.
    this.totals = new Float64Array(channelCount).fill(1e-20);
  }

  get differ(): boolean {
    return this.doubt >= ENOUGH;
  }

  /** The number of the loudest channel so far, or 1 when that is nearly as loud. */
  get loudest(): number {
    const index = argMax(this.totals);
    return LOUDER * this.totals[0] > this.totals[index] ? 1 : index + 1;
  }

  push(block: readonly Samples[]): this {
    const { totals } = this;
    const powers = block.map((samples) => blockPowers(samples, this.windowLength));
    for (let window = 0; window < powers[0].length && !this.differ; window++) {
      let [loudest, lowestShare, highestShare] = [0, Number.POSITIVE_INFINITY, 0];
      for (let channel = 0; channel < totals.length; channel++) {
        const power = powers[channel][window];
        totals[channel] += power;
        loudest = Math.max(loudest, power);
        lowestShare = Math.min(lowestShare, power / totals[channel]);
        highestShare = Math.max(highestShare, power / totals[channel]);
      }
      this.peak = Math.max(this.peak, loudest);
      if (loudest * SPEECH_RANGE <= this.peak) continue;
      this.doubt = highestShare > TOLERANCE * lowestShare ? this.doubt + 1 : Math.max(0, this.doubt - FORGIVEN);
    }
    return this;
  }
}
