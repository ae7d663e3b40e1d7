/**
 * From the units of a word to the word (Al Moubayed et al., section 3.1). The paper combines each unit's class; these
 * combine each unit's probabilities, so that the word has probabilities too.
 */
import { argMax, argMin, sum } from "../common/statistics.js";
import { proportions } from "./learners/vectors.js";
import type { IntegrationName } from "./systems.js";

/** The probabilities of levels 0, 1 and 2. */
export type Belief = readonly number[];

/** "No" counts once, "maybe" twice and "yes" three times. */
const withVotes = (belief: Belief): Belief => belief.map((probability, level) => probability * (level + 1));

/** A vote for the likeliest level. A tenth of it follows the probabilities, so that words with equal votes still rank. */
function ballot(belief: Belief): Belief {
  return belief.map((probability, level) => 0.9 * Number(level === argMax(belief)) + 0.1 * probability);
}

function mixture(beliefs: readonly Belief[], weightOf: (belief: Belief) => number = () => 1): Belief {
  return proportions([0, 1, 2].map((level) => sum(beliefs.map((belief) => weightOf(belief) * belief[level]))));
}

export const INTEGRATIONS: Readonly<Record<IntegrationName, (beliefs: readonly Belief[]) => Belief>> = {
  average: (beliefs) => mixture(beliefs),
  weighted: (beliefs) => mixture(beliefs, (belief) => sum(withVotes(belief))),
  maximum: (beliefs) => beliefs[argMin(beliefs.map(([none]) => none))],
  voting: (beliefs) => mixture(beliefs.map((belief) => withVotes(ballot(belief)))),
};
