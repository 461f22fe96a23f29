// Starts a program: behind its wrappers it is a script, an interpreter with code, a utility that we know, or unknown.
import { basename } from 'node:path';
import { readArguments, SHELLS, type ShellWord } from '../../base/shell/shell.bundle';
import { FEEDERS, unwrap } from '../../base/shell/wrappers';
import { hasScriptExtension, interpreted, languageOfFile, languageOfProgram, type Language } from './interpreters';
import { runJavaScript } from './javascript/run';
import { childOf, fileOf, handOver, isSought, readInput, runUnknownCode, unknownStatus, untilExit } from './process';
import type { Process, Status } from './process';
import { moduleFile, runPython } from './python/run';
import { runShell } from './shell/shell';
import { embeddedCode, type Code, type Place } from './source';
import { effectsOf } from './summary';
import { isUtility, runUtility, valueOf, wordOf } from './utilities';
import { HOLE, known, partsOf, placeOf, sketchOf, unknown, type Value } from './values';

const MAX_DEPTH = 24;
/** Reading a program's wrappers and options takes about as long as this many expressions. */
const START_COST = 60;
const TYPESCRIPT_RUNNERS = ['tsx', 'ts-node', 'bun', 'deno'];
const DETACHERS = ['setsid'];

function runCode(language: Language, code: Code, process: Process, runner: string, options: string[] = []): Status {
  return untilExit(() => {
    if (language === 'shell') return runShell(code, process, options, runner);
    return language === 'Python' ? runPython(code, process) : runJavaScript(code, process, runner);
  });
}

function runFile(
  script: ShellWord,
  args: ShellWord[],
  process: Process,
  at: Place,
  runner?: string,
  options?: string[],
): Status {
  const file = fileOf(process, valueOf(script));
  const code = file === undefined ? undefined : process.system.open(file);
  const written = code && file && languageOfFile(file, code.text);
  const given = runner && (languageOfProgram(runner) ?? 'JavaScript');
  const language = given || written;
  if (!file || !code || !language || (written && written !== language)) return runUnknownCode(process, undefined, at);
  process.path.record({ kind: 'script', file, isOptional: isSought(process, file), at }, file);
  const [shebang = ''] = runner ? [] : (/^#!.*/.exec(code.text) ?? []);
  const program = runner ?? /\b(node|bun|deno|tsx|zsh)\b/.exec(shebang)?.[1] ?? '';
  const hasOwnPackages = process.hasOwnPackages || /\buv\b|venv/.test(shebang);
  const child = { ...process, hasOwnPackages, args: [known(file), ...args.map(valueOf)] };
  const status = runCode(language, code, child, program, options ?? shebang.split(' ').slice(1));
  const exitCode = process.path.settled(status.code);
  if (exitCode.kind === 'known') {
    process.path.record({ kind: 'exit', code: Number(exitCode.value), ends: 'script', at }, `${exitCode.value}`);
  }
  return status;
}

function runText(
  text: Value,
  language: Language,
  process: Process,
  at: Place,
  runner: string,
  options: string[],
): Status {
  const sketch = sketchOf(text);
  if (sketch.trimStart().startsWith(HOLE)) return runUnknownCode(process, text, at);
  const place = (partsOf(text).length === 1 && placeOf(text)) || at;
  return runCode(language, embeddedCode(sketch, place), process, runner, options);
}

function runInterpreter(name: string, args: ShellWord[], process: Process, at: Place): Status {
  const language = languageOfProgram(name) ?? 'JavaScript';
  const { script, code } = interpreted({ name, args });
  const after = (word: ShellWord): ShellWord[] => args.slice(args.indexOf(word) + 1);
  const parsed = readArguments(args, '-o -O', true);
  const options = args.slice(0, args.length - parsed.operands.length).map(({ approximate }) => approximate);
  if (script) {
    const isStream = valueOf(script).kind === 'unknown';
    return isStream
      ? runUnknownCode(process, valueOf(script), at)
      : runFile(script, after(script), process, at, name, options);
  }
  const [module] = language === 'Python' ? readArguments(args, '-m -W -X', true).values('-m') : [];
  const file = module?.value && moduleFile(module.value, process);
  if (module && file) {
    const child = { ...process, module: module.value };
    return runFile(wordOf(known(file)), after(module), child, at, name);
  }
  const inline = SHELLS.has(name) && parsed.has('-c') ? parsed.operands[0] : code;
  if (inline) {
    const rest = after(inline).map(valueOf);
    const child = { ...process, args: language === 'shell' && rest.length > 0 ? rest : [known(name), ...rest] };
    return runText(valueOf(inline), language, child, at, name, options);
  }
  const readsCode =
    parsed.has('-s') ||
    ((parsed.operands[0]?.value ?? '-') === '-' && !parsed.has('-m', '-n', '--version', '-V', '-v'));
  if (!readsCode || process.stdin.isFromHost) return runUtility(name, args, process, at);
  const text = readInput(process, at);
  const stdin = { value: unknown(), isFromHost: true, emptiedBy: 'here-document' as const };
  const child = { ...process, stdin, args: [known('-'), ...parsed.operands.slice(1).map(valueOf)] };
  return runText(text, language, child, at, name, options);
}

/** Whether the script looked at a variable that the program gets from it, or keeps a lock file: it runs it only once. */
function isGuarded({ path, env }: Process): boolean {
  const isMarked = effectsOf(path, 'variable').some(({ name, isTested }) => isTested && env.get(name));
  const tested = new Set(effectsOf(path, 'file-test').map(({ name }) => name));
  const takesLock = effectsOf(path, 'start').some(({ program, args }) => program === 'mkdir' && !args.includes('-p'));
  return isMarked || takesLock || effectsOf(path, 'write').some(({ name }) => tested.has(name));
}

export function startProgram(values: Value[], parent: Process, at: Place): Status {
  const { name, program, args, wrappers, assignments, cwd } = unwrap(values.map(wordOf), parent.cwd);
  parent.path.cost += START_COST;
  const isDetached = wrappers.some((wrapper) => DETACHERS.includes(wrapper.name));
  const process = childOf(parent, { cwd, isBackground: parent.isBackground || isDetached });
  for (const assignment of assignments) process.env.set(assignment.name, valueOf(assignment.value));
  if (!program || name === undefined || process.depth > MAX_DEPTH) return runUnknownCode(process, undefined, at);
  if (wrappers.some((wrapper) => FEEDERS.has(wrapper.name))) {
    handOver(process, [readInput(process, at)], at);
    process.stdout.push({ value: { kind: 'unknown', isOutput: true }, at });
    return unknownStatus(process.path, at);
  }
  const isSystemProgram = /^\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\//.test(program.approximate);
  const isPath = basename(program.approximate) !== program.approximate && !isSystemProgram;
  process.hasOwnPackages ||=
    (isPath && name.startsWith('python')) || wrappers.some((each) => / run$|^uvx$/.test(each.name));
  if (languageOfProgram(name) || TYPESCRIPT_RUNNERS.includes(name)) return runInterpreter(name, args, process, at);
  const isInstalled = /^@|\/\.local\/bin\/[^/]*$/.test(program.approximate);
  if (hasScriptExtension(name) || (isPath && !isInstalled)) return runFile(program, args, process, at);
  const isOnce = wrappers.some((wrapper) => wrapper.name === 'flock') || (!isUtility(name) && isGuarded(process));
  process.path.record(
    { kind: 'start', program: name, args: args.map(({ approximate }) => approximate), cwd, isOnce, at },
    name,
  );
  return runUtility(name, args, process, at);
}
