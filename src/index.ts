/** The public library. Nothing else in the package is public. */
export { InputError, ProminenceError, UsageError } from "./common/errors.js";
export { VERSION } from "./common/version.js";
