import type { Node } from './syntax';
import { childOf, type Process, type Status } from '../process';
import { Scope } from '../scope';
import { isWithin, type Code, type Place } from '../source';
import type { Value } from '../values';

/** A shell, or a subshell of it. */
export interface Shell {
  process: Process;
  /** The code that is being run. */
  code: Code;
  variables: Scope<Value>;
  functions: Map<string, { body: Node; code: Code }>;
  exitsOnFailure: boolean;
  hasPipefail: boolean;
  /** The command's status is being tested, so `set -e` leaves it alone. */
  isTested: boolean;
  status: Status;
  jump?: 'return' | 'break' | 'continue';
  onExit?: Code;
  /** Runs code in a shell. */
  run(node: Node, shell: Shell): Status;
}

export function subshellOf(shell: Shell, changes: Partial<Process> = {}): Shell {
  const process = childOf(shell.process, changes);
  return { ...shell, process, variables: new Scope(shell.variables, true), onExit: undefined };
}

export const placeIn = ({ code }: Shell, { pos, end }: { pos: number; end: number }): Place => code.placeOf(pos, end);

export function assign(shell: Shell, name: string, value: Value, at: Place, isLocal = false): void {
  const { env, path } = shell.process;
  const earlier = shell.variables.get(name);
  if (earlier?.kind === 'field') {
    // An empty output does not tell which read it comes from, but the read's place does.
    const cause = path.effects.findLast(({ kind, at: read }) => kind === 'read' && isWithin(read, at));
    path.noteAssignment(earlier, { kind: 'unknown', cause });
  }
  if (isLocal) shell.variables.own.set(name, value);
  else shell.variables.set(name, value);
  if (env.get(name)) env.set(name, value);
  if (/^(CLAUDE|CODEX|TOOL)_/.test(name)) path.record({ kind: 'assignment', name, at }, name);
}

export function setOptions(shell: Shell, options: readonly string[]): void {
  for (const [index, option] of options.entries()) {
    const isOn = option.startsWith('-');
    if (!/^[-+][a-zA-Z]+$/.test(option)) continue;
    const named = option.endsWith('o') ? options[index + 1] : undefined;
    if (option.includes('e') || named === 'errexit') shell.exitsOnFailure = isOn;
    if (named === 'pipefail') shell.hasPipefail = isOn;
  }
}
