// The one reader of shell text. It runs nothing and touches no file.
import { parse } from 'unbash';
import type * as PowerShell from './powershell.bundle';
import { Scope } from './scope';
import type { ShellOptions, ShellReading } from './types';
import { LimitReached, MAX_SHELL_LENGTH, Walker } from './walker';
import { windowsCode } from './windows-code';

export { forEachChild, parse } from 'unbash';
export { readArguments, type ShellArguments } from './arguments';
export { looksOnly, mayPrecede, prerequisitesOf } from './effects';
export { readGit, type GitCall } from './git';
export { resolveShellPath } from './scope';
export type * from './types';
export { SHELLS } from './wrappers';

/** Most commands are no PowerShell, and never load its reader. */
function translated(script: string): string {
  const code = (require('./powershell.bundle') as typeof PowerShell).asPosix(script);
  if (code === undefined) throw new LimitReached('it is too long or too deeply nested');
  return code;
}

/** The simple commands that a text would run. Never throws: broken text gives what could be read, and errors. */
export const readShell = (text: string, options: ShellOptions = {}): ShellReading => read(() => text, options);

/** The same for an agent's call, which may be PowerShell or start some. Its commands come out as their POSIX twins. */
export function readCall(text: string, powershell: boolean, options: ShellOptions): ShellReading {
  const expand: ShellOptions['expand'] = (command) => {
    const script = windowsCode(command);
    return script === undefined ? options.expand?.(command) : { code: translated(script), cwd: command.cwd, args: [] };
  };
  // Claude Code runs a call as `… && eval CALL && …`, so the call goes on after a failure in spite of `set -e`.
  return read(() => (powershell ? translated(text) : text), { ...options, expand }, true);
}

function read(source: () => string, options: ShellOptions, ignoresErrexit = false): ShellReading {
  const walker = new Walker(options);
  const reading: ShellReading = { commands: walker.commands, errors: walker.errors, truncated: false, tree: undefined };
  try {
    const text = source();
    if (text.length > MAX_SHELL_LENGTH) throw new LimitReached('it is longer than 1 MB');
    reading.tree = parse(text);
    walker.visit(reading.tree, {
      scope: Object.assign(new Scope(options.cwd, options.env), { ignoresErrexit }),
      span: ({ pos, end }) => ({ start: pos, end }),
      redirects: [],
      pipeline: { index: 0, length: 1 },
      pipedFrom: [],
      status: 'same',
      prerequisites: undefined,
      proven: undefined,
      conditional: false,
      unordered: false,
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
