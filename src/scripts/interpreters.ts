import { extname } from 'node:path';
import { readArguments, SHELLS, type ShellCommand, type ShellWord } from '../../base/shell/shell.bundle';

interface Interpreter {
  /** Options that take a value. */
  valued?: string;
  /** Options whose value is the code itself. */
  inline?: string[];
  /** Options under which no script is named. */
  unless?: string[];
  /** It also runs tasks and packages by name, so only a word with a script's extension is a file. */
  runsNames?: true;
}

const NODE: Interpreter = {
  valued: '-e --eval -p --print -r --require --import --loader --experimental-loader --env-file -C --conditions',
  inline: ['-e', '--eval', '-p', '--print'],
  unless: ['--test', '--run'],
};
const TASK_RUNNER: Interpreter = {
  valued: '-e --eval -c --config --tsconfig',
  inline: ['-e', '--eval'],
  runsNames: true,
};
const SHELL: Interpreter = { valued: '-o -O --rcfile --init-file', unless: ['-c', '-s'] };

const INTERPRETERS = new Map<string, Interpreter>([
  ...[...SHELLS, 'source', '.'].map((name) => [name, SHELL] as const),
  ['node', NODE],
  ['python', { valued: '-c -m -W -X', inline: ['-c'], unless: ['-m'] }],
  ['py', { valued: '-c -m -W -X', inline: ['-c'], unless: ['-m'] }],
  ['ruby', { valued: '-e -I -r', inline: ['-e'], unless: ['-S', '-C'] }],
  ['perl', { valued: '-e -E -I -M', inline: ['-e', '-E'] }],
  ['php', { valued: '-r -d -c', inline: ['-r'] }],
  ['osascript', { valued: '-e -l -s', unless: ['-e'] }],
  ...['bun', 'deno', 'tsx', 'ts-node', 'go', 'fish', 'lua', 'elixir'].map((name) => [name, TASK_RUNNER] as const),
]);

const SCRIPT_EXTENSIONS = new Set(
  '.sh .bash .zsh .fish .py .js .mjs .cjs .ts .mts .cts .rb .pl .php .go .lua .exs .ps1'.split(' '),
);

export const hasScriptExtension = (path: string): boolean => SCRIPT_EXTENSIONS.has(extname(path));

export type Language = 'shell' | 'Python' | 'JavaScript';

export function languageOfProgram(name: string): Language | undefined {
  if (SHELLS.has(name)) return 'shell';
  return /^python[\d.]*$/.test(name) ? 'Python' : name === 'node' ? 'JavaScript' : undefined;
}

/** Programs of a #! line that bring an interpreter along. */
const RUNNERS = new Map<string, Language>([
  ['uv', 'Python'],
  ...['bun', 'deno', 'tsx'].map((name) => [name, 'JavaScript'] as const),
]);

/** By its #! line, else by its name. Undefined where the two disagree, as in a file that starts itself again. */
export function languageOfFile(name: string, text: string): Language | undefined {
  const named = /\.(ba)?sh$/.test(name)
    ? 'shell'
    : name.endsWith('.py')
      ? 'Python'
      : /\.[cm]?[jt]s$/.test(name)
        ? 'JavaScript'
        : undefined;
  const program = /^#! ?\S{0,200}\/(?:env (?:-S )?)?([\w.]+)\s/.exec(text)?.[1];
  const declared =
    program === undefined ? undefined : (languageOfProgram(program) ?? (named ? undefined : RUNNERS.get(program)));
  return named && declared && named !== declared ? undefined : (declared ?? named);
}

/** What an interpreter is given to run: a file, or code on its command line. */
export function interpreted({ name = '', args }: Pick<ShellCommand, 'name' | 'args'>): {
  script?: ShellWord;
  code?: ShellWord;
} {
  if (name === 'pwsh' || name === 'powershell') {
    return { script: args.find((_, index) => /^-f(ile)?$/i.test(args[index - 1]?.value ?? '')) };
  }
  const interpreter = INTERPRETERS.get(name.replace(/^python[\d.]+$/, 'python'));
  if (!interpreter) return {};
  const { valued, inline = [], unless = [], runsNames } = interpreter;
  const parsed = readArguments(runsNames && args[0]?.value === 'run' ? args.slice(1) : args, valued, true);
  if (parsed.has(...inline)) return { code: parsed.values(...inline).find((word) => word.approximate.length > 1) };
  const [script] = parsed.operands;
  if (!script || script.value === '-' || parsed.has(...unless)) return {};
  return runsNames && (!hasScriptExtension(script.approximate) || script.approximate.includes(':')) ? {} : { script };
}
