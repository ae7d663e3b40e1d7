import { basename } from "node:path";
import { InputError, messageOf } from "../common/errors.js";

/** An input that could not be done, with the cause and the way out. */
export interface Failure {
  readonly path: string;
  readonly message: string;
}

const NO_PERMISSION = "permission is denied. Change its permissions or its folder's, or use another folder";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder. Check the spelling",
  ENOTDIR: "part of its path is a file, not a folder. Check the spelling",
  EEXIST: "a file stands where a folder is needed. Use another name",
  EISDIR: "it is a folder, not a file",
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: "the disk is read-only. Use a folder on another disk",
  ENOSPC: "the disk is full. Make room and run the command again",
  EDQUOT: "your disk quota is used up. Make room and run the command again",
  EFBIG: "it would be larger than the system allows. Raise the limit or use another disk",
  EBUSY: "another program is using it. Close it there and run the command again",
  ELOOP: "its links run in a circle. Mend or remove the link",
  ENAMETOOLONG: "its name is too long. Shorten it",
};

/** What the system said about a file, in a user's words. Any other error is passed on as it is. */
export function fileError(error: unknown, action: "read" | "write", path?: string): unknown {
  const { code = "", syscall, path: failedPath } = error as NodeJS.ErrnoException;
  if (!syscall) return error;
  return new InputError(`Cannot ${action} ${path ?? failedPath ?? "it"}: ${CAUSES[code] ?? messageOf(error)}.`, {
    cause: error,
  });
}

export function failureOf(path: string, error: unknown): Failure {
  return { path, message: messageOf(fileError(error, "read")) };
}

/** The path and the message, which need not name the file twice. */
export function describeFailure({ path, message }: Failure): string {
  if (path === "-" || message.includes(` ${path}: `)) return message;
  const name = basename(path);
  return message.startsWith(`${name} `) ? path + message.slice(name.length) : `${path}: ${message}`;
}
