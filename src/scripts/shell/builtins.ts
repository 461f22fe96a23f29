// The commands that a shell runs itself.
import { Exit, fileOf, isSought, print, readInput, runUnknownCode, SUCCESS, type Status } from '../process';
import { embeddedCode, textAt, type Code, type Place } from '../source';
import { chomped, concat, derived, formatted, HOLE, joined, known, knownOr, list, partsOf, placeOf } from '../values';
import { sketchOf, stringOf, unknown, type Value } from '../values';
import { testArguments } from './conditions';
import { assign, setOptions, type Shell } from './state';
import { parseShell } from './syntax';
import { statusCode } from './words';

type Builtin = (args: Value[], shell: Shell, at: Place) => Status;

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\', '"': '"', '033': '\x1b', e: '\x1b' };

export const statusOf = (succeeds: boolean): Status => (succeeds ? SUCCESS : { code: known(1) });

const unescaped = (text: string): string => text.replace(/\\(033|.)/g, (all, name: string) => ESCAPES[name] ?? all);

/** Runs code in the current shell. */
export function include(code: Code, shell: Shell): Status {
  const { path, system } = shell.process;
  const script = system.parsed(code, parseShell);
  const [error] = script.errors ?? [];
  if (error) {
    const start = Math.min(error.pos, code.text.trimEnd().length - 1);
    const at = code.placeOf(start, start + (/^\S{1,40}/.exec(code.text.slice(start))?.[0].length ?? 1));
    if (code.file && !code.text.includes('\r'))
      path.record({ kind: 'syntax-error', language: 'The shell', problem: error.message, at });
    return runUnknownCode(shell.process, undefined, at);
  }
  const outer = shell.code;
  shell.code = code;
  const status = shell.run(script, shell);
  shell.code = outer;
  if (code.file && shell.jump === 'return') shell.jump = undefined;
  return status;
}

const source: Builtin = ([name], shell, at) => {
  const { process } = shell;
  const file = fileOf(process, name);
  const code = file === undefined || process.depth > 20 ? undefined : process.system.open(file);
  const isOptional =
    shell.isTested || (file !== undefined && isSought(process, file)) || /2> ?\/dev\/null/.test(textAt(at));
  if (file && code) process.path.record({ kind: 'load', file, isOptional, at }, file);
  else if (file && process.system.files.stat(file) === null) {
    process.path.record({ kind: 'unresolved', name: sketchOf(name ?? unknown()), file, folders: [], isOptional, at });
  }
  return code ? include(code, shell) : runUnknownCode(process, name, at);
};

const echo: Builtin = (args, { process }, at) => {
  const flags = /^-[neE]+$/.exec(stringOf(args[0]) ?? '')?.[0] ?? '';
  const text = joined(args.slice(flags ? 1 : 0), known(' '));
  const parts = partsOf(text).map((part) =>
    flags.includes('e') && part.kind === 'known' ? known(unescaped(`${part.value}`), part.at) : part,
  );
  print(process.stdout, concat([...parts, known(flags.includes('n') ? '' : '\n')]), process, at);
  return SUCCESS;
};

const printf: Builtin = (args, shell, at) => {
  const target = stringOf(args[0]) === '-v' ? stringOf(args[1]) : undefined;
  const [format = known(''), ...values] = args.slice(target ? 2 : stringOf(args[0]) === '--' ? 1 : 0);
  const pattern = stringOf(format);
  const slots = pattern?.replaceAll('%%', '').match(/%/g)?.length || Infinity;
  const rounds = Array.from({ length: Math.max(1, Math.ceil(values.length / slots)) }, (_, round) =>
    pattern === undefined
      ? format
      : formatted(unescaped(pattern), values.slice(round && round * slots), placeOf(format)),
  );
  if (target) assign(shell, target, concat(rounds), at);
  else print(shell.process.stdout, concat(rounds), shell.process, at);
  return SUCCESS;
};

const read: Builtin = (args, shell, at) => {
  const { process } = shell;
  const isSpent = process.stdin.emptiedBy !== undefined;
  const text = isSpent ? unknown() : chomped(readInput(process, at));
  const names = args.flatMap((arg) => /^[A-Za-z_]\w*$/.exec(stringOf(arg) ?? '') ?? []);
  const isWhole =
    names.length === 1 && (text.kind === 'json' || args.some((arg) => /^-r?d$/.test(stringOf(arg) ?? '')));
  for (const name of names) assign(shell, name, isWhole ? text : derived(text), at);
  return statusOf(!isSpent);
};

const readLines: Builtin = (args, shell, at) => {
  assign(shell, stringOf(args.at(-1)) ?? '', list([derived(readInput(shell.process, at))], true), at);
  return SUCCESS;
};

const lookUp: Builtin = (args, { process }, at) => {
  print(process.stdout, concat([args.at(-1) ?? unknown(), known('\n')]), process, at);
  return { code: process.path.lazily(() => process.path.fails()) };
};

const jumping =
  (jump: Shell['jump']): Builtin =>
  ([code], shell, at) => {
    shell.jump = jump;
    return jump !== 'return' ? SUCCESS : code ? { code: numeric(code), at } : shell.status;
  };

const numeric = (code: Value): Value => (code.kind === 'known' ? known(Number(code.value)) : code);

export const BUILTINS = new Map<string, Builtin>(
  Object.entries({
    ...Object.fromEntries(
      [':', 'true', 'wait', 'disown', 'shopt', 'umask', 'ulimit'].map((name) => [name, () => SUCCESS]),
    ),
    false: () => statusOf(false),
    echo,
    printf,
    read,
    mapfile: readLines,
    readarray: readLines,
    source,
    '.': source,
    which: lookUp,
    type: lookUp,
    hash: lookUp,
    return: jumping('return'),
    break: jumping('break'),
    continue: jumping('continue'),
    test: (args, shell) => statusOf(testArguments(args, shell)),
    '[': (args, shell) => statusOf(testArguments(args.slice(0, -1), shell)),
    command: (args, shell, at) =>
      /^-[vV]$/.test(stringOf(args[0]) ?? '')
        ? lookUp(args, shell, at)
        : shell.process.system.start(args, shell.process, at),
    exit([code], shell, at) {
      throw new Exit({ code: code ? numeric(code) : statusCode(shell), at });
    },
    exec(args, { process }, at) {
      if (args.length === 0) return SUCCESS;
      throw new Exit(process.system.start(args, process, at));
    },
    eval(args, shell, at) {
      const text = joined(args, known(' '));
      // What is not known may be any code, unless it is only the values of assignments.
      if (
        sketchOf(text).includes(HOLE) &&
        !sketchOf(text)
          .split(/\s+/)
          .every((word) => /^(\w+=|$)/.test(word))
      )
        return runUnknownCode(shell.process, text, at);
      return include(embeddedCode(sketchOf(text), at), shell);
    },
    set(args, shell) {
      const { process } = shell;
      if (stringOf(args[0]) === '--') process.args = [...process.args.slice(0, 1), ...args.slice(1)];
      else setOptions(shell, args.map(sketchOf));
      return SUCCESS;
    },
    shift([count], { process }) {
      process.args = process.args.toSpliced(1, Number(stringOf(count) ?? 1));
      return SUCCESS;
    },
    unset(args, shell, at) {
      for (const name of args) assign(shell, sketchOf(name), known(undefined), at);
      return SUCCESS;
    },
    cd(args, { process }) {
      process.cwd = fileOf(process, args.at(-1));
      return process.cwd === undefined ? { code: process.path.lazily(() => process.path.fails()) } : SUCCESS;
    },
    pwd(_, { process }, at) {
      print(process.stdout, concat([knownOr(process.cwd), known('\n')]), process, at);
      return SUCCESS;
    },
    trap([action = known(''), ...signals], shell, at) {
      const code = embeddedCode(sketchOf(action), at);
      if (signals.some((signal) => /^(EXIT|0)$/.test(sketchOf(signal))))
        shell.onExit = code.text === '-' ? undefined : code;
      // The script has its own answer to a failure.
      if (signals.some((signal) => sketchOf(signal) === 'ERR')) shell.exitsOnFailure = false;
      return SUCCESS;
    },
  } satisfies Record<string, Builtin>),
);
