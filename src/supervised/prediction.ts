/** From a voice to beliefs about its units, and from those to its words or syllables. */
import { type Interval, midpointOf, spansWithin } from "../common/span.js";
import { argMin, clamp } from "../common/statistics.js";
import type { Voice } from "../speech/voice.js";
import { limitedTo } from "./available-tiers.js";
import { encoder } from "./encoding.js";
import { FEATURE_SETS, featureNames, measure } from "./features/index.js";
import { type Belief, INTEGRATIONS } from "./integration.js";
import { learnerOf, shapeOf } from "./model.js";
import type { Design, Fit, Recipe } from "./types.js";
import type { Unit } from "./units.js";
import { unitsOf } from "./units.js";

/** What decisions are wanted on. */
export type Target = "word" | "syllable";

interface Judged {
  readonly unit: Unit;
  readonly belief: Belief;
}

interface Prediction extends Interval {
  /** Of any prominence, before the fit's shift. */
  readonly logOdds: number;
  /** Strong prominence is likelier than weak. */
  readonly strong: boolean;
  readonly peak: number;
}

/** Keeps the log-odds finite. */
const LEAST_PROBABILITY = 1e-4;

/** The function that measures a voice, and then judges the units of any of its utterances, by index. */
export function judgeOf(design: Design, { evidence: tiers, columns, learned }: Omit<Fit, "shifts">) {
  const learner = learnerOf(design);
  const predict = learner.predictor(learned, shapeOf(design, columns));
  const encode = encoder(featureNames(design), columns, design.context);
  // Training has one window a syllable, so windows can slide only where neighbours play no part.
  const sliding = design.context === 0 && !learner.sequential && !FEATURE_SETS[design.features].standardisedBy;
  return (voice: Voice) => {
    const seen = limitedTo(voice, tiers);
    const units = unitsOf(seen, { ...design, sliding });
    const values = measure(seen, units, design);
    return (at: number): Judged[] =>
      predict(encode(values[at])).map((classes, index) => ({
        unit: units[at][index],
        belief: classes.length === 3 ? classes : [classes[0], 0, classes[1]],
      }));
  };
}

/** Integrates, for each of an utterance's words or syllables, the units that lie in it. */
export function predictionsFor(
  target: Target,
  spans: readonly Interval[],
  judged: readonly Judged[],
  recipe: Recipe,
): Prediction[] {
  const integrate = INTEGRATIONS[target === "word" ? recipe.integration : "maximum"];
  const placed = judged.map(({ unit: { bearer, syllable }, belief }) => {
    const { start, end } = target === "word" ? bearer : syllable.nucleus;
    return { start, end, belief, peak: midpointOf(syllable.nucleus) };
  });
  return spans.map(({ start, end, label }) => {
    const parts = spansWithin(placed, { start, end });
    const beliefs = parts.map(({ belief }) => belief);
    const [none, weak, strong] = parts.length > 0 ? integrate(beliefs) : [1, 0, 0];
    const peak = parts[argMin(beliefs.map(([none]) => none))]?.peak ?? midpointOf({ start, end });
    const logOdds = Math.log((weak + strong + LEAST_PROBABILITY) / (none + LEAST_PROBABILITY));
    return { start, end, label, logOdds, strong: strong >= weak, peak: clamp(peak, start, end) };
  });
}
