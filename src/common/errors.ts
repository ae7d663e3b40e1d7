/** A failure that the user can mend. Its message names the cause and the way out, and is shown without a stack. */
export class ProminenceError extends Error {
  override name = "ProminenceError";
}

/** A file is missing, damaged, ambiguous or past a limit. On the command line, exit status 1. */
export class InputError extends ProminenceError {
  override name = "InputError";
}

/** An annotation fits its recording, but `offset` seconds later than its times say. */
export class OffsetError extends InputError {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

/** An option is out of range, contradicts another or would be ignored. On the command line, exit status 2. */
export class UsageError extends ProminenceError {
  override name = "UsageError";
}

/** The text to show for anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
