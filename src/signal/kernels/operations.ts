/** The operation codes, shared by the kernels and by the TypeScript that calls them. */

export const ADD = 0;
export const SUBTRACT = 1;
export const MULTIPLY = 2;
export const DIVIDE = 3;
export const LARGER = 4;
export const SMALLER = 5;
export const ABOVE = 6;

export const ABSOLUTE = 0;
export const SQUARE_ROOT = 1;
export const LOG2 = 2;
export const EXP2 = 3;
export const SQUARE = 4;
export const NEGATE = 5;
export const ONE_MINUS = 6;

export const TOTAL = 0;
export const HIGHEST = 1;
export const LOWEST = 2;
export const HIGHEST_AT = 3;
export const CLIMB = 4;
