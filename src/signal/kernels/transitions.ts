/**
 * The places in a unit's row of transition probabilities, shared by the kernels and by the TypeScript that calls them.
 * A unit has two states. Each of the first four places is followed by its like for the second state.
 */

/** Into the state: from the unit before, from this unit's first state, and from its second. */
export const ENTER = 0;
export const FROM_FIRST = 2;
export const FROM_SECOND = 4;
/** Out of the state, to the next unit. */
export const LEAVE = 6;
/** Past the whole unit. */
export const SKIP = 8;
/** From this unit straight to the next one that has a bypass. Only the gaps between words have one. */
export const BYPASS = 9;
/** On to the next gap again, for what has just come by a bypass. */
export const BYPASS_ON = 10;
export const TRANSITION_COUNT = 12;
