import { readArguments } from './arguments';
import { resolveShellPath } from './scope';
import type { ShellCommand, ShellWord } from './types';

export interface GitCall {
  subcommand: string | undefined;
  /** The words after the subcommand. */
  args: ShellWord[];
  /** The command's folder after every `-C`. */
  cwd: string | undefined;
  /** The names of the options before the subcommand. */
  globals: string[];
  /** Each `-c key=value`, with the key in lower case. */
  config: Map<string, string>;
  gitDir: ShellWord | undefined;
  workTree: ShellWord | undefined;
}

/** Reads past git's global options. Undefined for any other program. */
export function readGit(command: ShellCommand): GitCall | undefined {
  if (command.name !== 'git') return undefined;
  const globals = readArguments(command.args, '-C -c --git-dir --work-tree --namespace --config-env', true);
  const config = globals.values('-c', '--config-env').map(({ approximate }): [string, string] => {
    const [key = '', ...value] = approximate.split('=');
    return [key.toLowerCase(), value.join('=')];
  });
  return {
    subcommand: globals.operands[0]?.value,
    args: globals.operands.slice(1),
    cwd: globals.values('-C').reduce((cwd, folder) => resolveShellPath(cwd, folder.value), command.cwd),
    globals: globals.options.map(({ name }) => name),
    config: new Map(config),
    gitDir: globals.values('--git-dir').at(-1),
    workTree: globals.values('--work-tree').at(-1),
  };
}
