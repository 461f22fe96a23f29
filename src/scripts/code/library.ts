// What the standard libraries of Python and Node have in common.
import { dirname, join } from 'node:path';
import { argumentOf, childOf, fileOf, textOf, type Process, type Status } from '../process';
import type { Place } from '../source';
import type { Print } from '../summary';
import { derived, joined, known, knownOr, list, stringOf, unknown, type Call, type Value } from '../values';

export type Functions = Record<string, (args: Value[], call: Call, held: Value[]) => Value>;

export function joinPaths(parts: Value[]): Value {
  const texts = parts.map(stringOf);
  return texts.every((text) => text !== undefined)
    ? known(join(...texts), parts.find((part) => part.kind === 'known')?.at)
    : joined(parts, known('/'));
}

export function folderOf([path = unknown()]: Value[]): Value {
  const text = stringOf(path);
  return text === undefined ? derived(path) : known(dirname(text));
}

export const absolutePath = (process: Process, parts: Value[]): Value => knownOr(fileOf(process, joinPaths(parts)));

/** `sys.argv`, or with the interpreter before the script `process.argv`. */
export function argumentList(process: Process, before: Value[] = []): Value {
  return {
    ...list([...before, ...process.args]),
    itemAt: (index, at) => (index < 0 ? unknown() : (before[index] ?? argumentOf(process, index - before.length, at))),
  };
}

/** Gives the look-up of a function by its dotted name. A key may list several names, and keys are the same for all paths. */
export function functionFinder(): (functions: Functions, name: string) => Functions[string] | undefined {
  let keys: Map<string, string> | undefined;
  return (functions, name) => {
    keys ??= new Map(Object.keys(functions).flatMap((key) => key.split(' ').map((each) => [each, key] as const)));
    return functions[keys.get(name) ?? ''];
  };
}

interface Launch {
  /** A line for the shell, or a program with its arguments. */
  command: Value | Value[];
  isCaptured: boolean;
  isBackground?: boolean;
  input?: Value;
  env?: Value;
  cwd?: Value;
}

/** Starts another program from Python or JavaScript. */
export function launch(process: Process, options: Launch, at: Place): { status: Status; output: Value } {
  const { command, isCaptured, isBackground = false, input, env, cwd } = options;
  const stdout: Print[] = isCaptured ? [] : process.stdout;
  const child = childOf(process, {
    stdin: input ? { value: input } : isCaptured || process.stdin.emptiedBy ? { value: known('') } : process.stdin,
    stdout,
    stderr: isCaptured ? [] : process.stderr,
    cwd: cwd ? fileOf(process, cwd) : process.cwd,
    isBackground: isBackground || process.isBackground,
  });
  if (env?.kind === 'object') for (const [name, { value }] of env.members) child.env.set(name, value);
  const status = process.system.start(
    Array.isArray(command) ? command : [known('sh'), known('-c'), command],
    child,
    at,
  );
  return { status, output: isCaptured ? textOf(stdout) : unknown() };
}
