/** An expected failure. Its message names the file, the cause and the remedy, and is shown without a stack. */
export class UserError extends Error {}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result of a file operation, or undefined when its path does not exist. */
export function unlessMissing<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

const WRITE_TROUBLES: Record<string, string> = {
  EACCES: 'it or its folder is read-only. Change the permissions',
  EPERM: 'it or its folder is read-only, or another program holds it. Change the permissions',
  EROFS: 'the file system is read-only. Work in a writable copy',
  ENOSPC: 'the disk is full. Free some space',
  EDQUOT: 'the disk quota is used up. Free some space',
  EFBIG: 'the disk or a limit on file size leaves no room. Make room',
  ENOTDIR: 'a file stands where its folder belongs. Move that file',
  EEXIST: 'a file stands where its folder belongs. Move that file',
  ELOCKED: 'another program keeps it locked. Close that program',
};

/** The cause and remedy of a failed write, where it is one that a user can mend. */
export const writeTrouble = (error: unknown): string | undefined => WRITE_TROUBLES[errorCode(error) ?? ''];
