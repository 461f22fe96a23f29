// The one reader of shell text. It runs nothing and touches no file.
import { parse } from 'unbash';
import { Scope } from './scope';
import type { ShellOptions, ShellReading } from './types';
import { LimitReached, MAX_SHELL_LENGTH, Walker } from './walker';

export { forEachChild } from 'unbash';
export { readArguments, type ShellArguments } from './arguments';
export { readGit, type GitCall } from './git';
export { resolveShellPath } from './scope';
export type * from './types';
export { SHELLS } from './wrappers';

/** The simple commands that a text would run. Never throws: broken text gives what could be read, and errors. */
export function readShell(text: string, { cwd, env, outputOf }: ShellOptions = {}): ShellReading {
  const walker = new Walker(outputOf);
  const reading: ShellReading = { commands: walker.commands, errors: walker.errors, truncated: false, tree: undefined };
  try {
    if (text.length > MAX_SHELL_LENGTH) throw new LimitReached('it is longer than 1 MB');
    reading.tree = parse(text);
    walker.visit(reading.tree, {
      scope: new Scope(cwd, env),
      span: ({ pos, end }) => ({ start: pos, end }),
      redirects: [],
      pipeline: { index: 0, length: 1 },
      pipedFrom: [],
      status: 'same',
      background: false,
      substituted: false,
      parent: undefined,
      depth: 0,
      rounds: 1,
    });
  } catch (error) {
    if (!(error instanceof LimitReached || error instanceof RangeError)) throw error;
    reading.truncated = true;
    reading.errors.push({ message: `The command was not read in full: ${error.message}`, offset: 0 });
  }
  return reading;
}
