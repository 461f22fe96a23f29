import { readArguments } from './arguments';
import { resolveShellPath } from './scope';
import type { ShellCommand, ShellWord } from './types';
import { joinWords, sliceWord, withValue } from './words';

const MAX_WRAPPERS = 32;

interface WrapperSyntax {
  /** Options that take a value. */
  valued?: string;
  /** Operands before the program, such as timeout's duration. */
  skip?: number;
  chdir?: string[];
  /** Options under which no program is started. */
  unless?: string[];
}

const NPX: WrapperSyntax = { valued: '-p --package -w --workspace --prefix --registry', unless: ['-c', '--call'] };
const UV: WrapperSyntax = {
  valued: '-p --python -w --with --from --extra --group --project --directory --package --env-file --with-requirements',
  chdir: ['--directory'],
};

/** A key of two words is a program and its subcommand. */
const WRAPPERS = new Map<string, WrapperSyntax>([
  ['sudo', { valued: '-u -g -h -p -C -D -R -T -U --user --group --chdir', chdir: ['-D', '--chdir'], unless: ['-l'] }],
  ['doas', { valued: '-u -C' }],
  ['env', { valued: '-u -C --unset --chdir', chdir: ['-C', '--chdir'], unless: ['-S', '--split-string'] }],
  ['command', { unless: ['-v', '-V'] }],
  ['exec', { valued: '-a' }],
  ['time', { valued: '-f -o --format --output' }],
  ['timeout', { valued: '-k -s --kill-after --signal', skip: 1 }],
  ['gtimeout', { valued: '-k -s --kill-after --signal', skip: 1 }],
  ['nice', { valued: '-n --adjustment' }],
  ['ionice', { valued: '-c -n' }],
  ['stdbuf', { valued: '-i -o -e' }],
  ['flock', { valued: '-w -E --timeout', skip: 1 }],
  ['xargs', { valued: '-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs' }],
  ['parallel', { valued: '-a -d -I -j -L -n -N -P -S --arg-file --delimiter --jobs --joblog --max-args' }],
  ['xvfb-run', { valued: '-n -s -e -f' }],
  ['dotenv', { valued: '-e -f -v' }],
  ...['npx', 'bunx', 'pnpx', 'npm exec', 'pnpm exec', 'pnpm dlx', 'yarn exec', 'yarn dlx', 'bun x'].map(
    (name) => [name, NPX] as const,
  ),
  ...['uv run', 'uvx'].map((name) => [name, UV] as const),
  ...['builtin', 'nohup', 'setsid', 'busybox', 'caffeinate', 'chronic', 'unbuffer', 'cross-env']
    .concat('poetry run', 'pipenv run', 'pdm run', 'hatch run', 'pipx run', 'bundle exec')
    .map((name) => [name, {}] as const),
]);

/** Wrappers that add their input to the program's arguments. */
export const FEEDERS = new Set(['xargs', 'parallel']);

export const SHELLS = new Set(['sh', 'bash', 'zsh', 'dash', 'ksh', 'ash']);

function programName(word: ShellWord | undefined): string | undefined {
  const last = word?.approximate.split(/[\\/]/).at(-1);
  if (!last || (word?.value === undefined && /[$`)}]/.test(last))) return undefined;
  return last.replace(/\.(exe|cmd|bat)$/i, '');
}

type Unwrapped = Pick<ShellCommand, 'name' | 'program' | 'args' | 'wrappers' | 'assignments' | 'cwd'>;

/** Finds the program behind `sudo`, `env`, `timeout` and their like. */
export function unwrap(words: ShellWord[], startingCwd: string | undefined): Unwrapped & { exhausted: boolean } {
  const found: Omit<Unwrapped, 'name' | 'program' | 'args'> = { wrappers: [], assignments: [], cwd: startingCwd };
  let rest = words;
  while (found.wrappers.length < MAX_WRAPPERS) {
    const program = programName(rest[0]) ?? '';
    const name = WRAPPERS.has(program) ? program : `${program} ${rest[1]?.value}`;
    const syntax = WRAPPERS.get(name);
    if (!syntax) break;
    const parsed = readArguments(rest.slice(name === program ? 1 : 2), syntax.valued, true);
    const operands = parsed.operands.slice(syntax.skip).filter((word, index) => index > 0 || word.value !== '-');
    const programAt = operands.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word.approximate));
    if (programAt < 0 || parsed.has(...(syntax.unless ?? []))) break;
    for (const word of operands.slice(0, programAt)) {
      const equals = word.approximate.indexOf('=');
      found.assignments.push({ name: word.approximate.slice(0, equals), value: sliceWord(word, equals + 1) });
    }
    for (const folder of parsed.values(...(syntax.chdir ?? []))) found.cwd = resolveShellPath(found.cwd, folder.value);
    found.wrappers.push({ name, words: rest.slice(0, rest.length - operands.length + programAt) });
    const placeholder = parsed.values('-I')[0]?.value ?? (name === 'parallel' ? '{}' : undefined);
    rest = withPlaceholder(operands.slice(programAt), FEEDERS.has(name) ? placeholder : undefined);
  }
  const exhausted = found.wrappers.length === MAX_WRAPPERS;
  return { ...found, exhausted, name: programName(rest[0]), program: rest[0], args: rest.slice(1) };
}

function withPlaceholder(words: ShellWord[], placeholder: string | undefined): ShellWord[] {
  return placeholder
    ? words.map((word) => (word.value?.includes(placeholder) ? withValue(word, undefined) : word))
    : words;
}

interface InlineScript {
  code: ShellWord;
  args: ShellWord[];
  /** The shell's own options, such as `-e`. Undefined when the code runs in the calling shell. */
  shellOptions: ShellWord[] | undefined;
}

/** The shell code that a command is handed as text. */
export function inlineScript({ name = '', args, input }: ShellCommand): InlineScript | undefined {
  const script = (
    code: ShellWord | undefined,
    shellOptions?: ShellWord[],
    rest: ShellWord[] = [],
  ): InlineScript | undefined => code && { code, shellOptions, args: rest };
  if (SHELLS.has(name)) {
    const parsed = readArguments(args, '-o -O --rcfile --init-file', true);
    const shellOptions = args.slice(0, args.length - parsed.operands.length);
    if (parsed.has('-n')) return undefined;
    if (parsed.has('-c')) return script(parsed.operands[0], shellOptions, parsed.operands.slice(2));
    return parsed.has('-s') || (parsed.operands[0]?.value ?? '-') === '-' ? script(input, shellOptions) : undefined;
  }
  switch (name) {
    case 'eval':
      return script(joinWords(args));
    case 'trap':
      return args.length > 1 && !args[0]?.approximate.startsWith('-') ? script(args[0], []) : undefined;
    case 'watch':
      return script(joinWords(readArguments(args, '-n --interval', true).operands), []);
    case 'git':
      return args[0]?.value === 'submodule' && args[1]?.value === 'foreach'
        ? script(joinWords(readArguments(args.slice(2), '', true).operands), [])
        : undefined;
    case 'su':
    case 'npx':
      return script(readArguments(args, '-c --command --call').values('-c', '--command', '--call')[0], []);
    case 'env':
      return script(readArguments(args, '-S --split-string').values('-S', '--split-string')[0], []);
    default:
      return undefined;
  }
}

/** The words of each `-exec … ;` of a find command. */
export function findActions({ name, args }: ShellCommand): ShellWord[][] {
  if (name !== 'find') return [];
  const actions: ShellWord[][] = [];
  let open: ShellWord[] | undefined;
  for (const word of args) {
    if (word.value === ';' || word.value === '+') open = undefined;
    else if (open) open.push(word);
    else if (/^-(exec|ok)(dir)?$/.test(word.approximate)) actions.push((open = []));
  }
  return actions.map((words) => withPlaceholder(words, '{}'));
}
