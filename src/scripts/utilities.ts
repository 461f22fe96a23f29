// What the programs that hooks commonly start do with their input. Any other may print anything, and may fail.
import { basename, dirname } from 'node:path';
import { textsMatching } from '../../base/bounded-regex';
import { readArguments, type ShellWord } from '../../base/shell/shell.bundle';
import { runJq } from './jq/run';
import { escapedForRegex, regexOf } from './path';
import {
  download,
  fileOf,
  handOver,
  isOwnFile,
  noteFile,
  print,
  readFile,
  readInput,
  runUnknownCode,
  SUCCESS,
  unknownStatus,
  wait,
} from './process';
import type { Process, Status } from './process';
import type { Place } from './source';
import { literalOf, replaced, shortened, textLength } from './texts';
import {
  BREAKERS,
  breakersIn,
  chomped,
  concat,
  derived,
  excerptOf,
  fileIn,
  HOLE,
  isFromPayload,
  joined,
  known,
  knownOr,
  placeOf,
  sketchOf,
  stringOf,
  unknown,
} from './values';
import type { Value } from './values';

type Word = ShellWord & { given?: Value };
type Utility = (args: ShellWord[], process: Process, at: Place) => Status;

/** A value as the readers of options and wrappers take it. */
export function wordOf(given: Value): Word {
  const value = stringOf(given);
  const approximate = value ?? sketchOf(given).replaceAll(HOLE, '${_}');
  return { given, value, approximate, text: approximate, start: 0, end: 0, glob: false, parts: [], substitutions: [] };
}

export function valueOf({ given = unknown(), value }: Word): Value {
  return value === undefined || value === stringOf(given) ? given : known(value, placeOf(given));
}

const SILENT = /^(logger|afplay|aplay|paplay|say|espeak|notify-send|terminal-notifier|osascript|chmod|kill|open)$/;
const WRITERS = /^(mkdir|touch|cp|mv|rm|rmdir|ln)$/;
const FILTERS = /^(awk|cut|base64|md5sum|shasum|sha\d+sum|perl|paste)$/;
/** These print many lines, with quotes among them. */
const REPORTS =
  /^(git (log|status|diff|show)|ls|find|tree|npm|pnpm|yarn|pytest|eslint|ruff|tsc|mypy|cargo|make|shellcheck|go (vet|test|build))( |$)/;
const MAX_SEQUENCE = 100;
const SECONDS: Record<string, number> = { m: 60, h: 3600 };

function inputOf(files: ShellWord[], process: Process, at: Place): Value {
  return files.length > 0 ? concat(files.map((file) => readFile(process, valueOf(file), at))) : readInput(process, at);
}

function printing(value: Value, process: Process, at: Place): Status {
  print(process.stdout, value, process, at);
  return SUCCESS;
}

const line = (value: Value): Value => concat([value, known('\n')]);

const onPath =
  (change: (path: string, process: Process) => string | undefined): Utility =>
  (args, process, at) => {
    const path = valueOf(readArguments(args).operands[0] ?? wordOf(unknown()));
    const text = stringOf(path);
    return printing(line(text === undefined ? derived(path) : knownOr(change(text, process))), process, at);
  };

const reorder: Utility = (args, process, at) =>
  printing(excerptOf(inputOf(readArguments(args, '-k -t').operands, process, at)), process, at);

const excerpt: Utility = (args, process, at) => {
  const short = args.find(({ value }) => /^-\d+$/.test(value ?? ''));
  const parsed = readArguments(
    args.filter((arg) => arg !== short),
    '-n -c',
  );
  const [[bytes], [lines]] = [parsed.values('-c'), parsed.values('-n')];
  const given = bytes ?? lines;
  const count = given ? Number(/^\d+$/.exec(given.value ?? '')?.[0]) : -Number(short?.value ?? -10);
  const input = inputOf(parsed.operands, process, at);
  // The payload is one line, and a script that caps its size means to read it whole.
  const isWhole = chomped(input).kind === 'json' && isFromPayload(input) && (!bytes || count >= 10_000);
  return printing(isWhole ? input : shortened(input, count, bytes ? 'length' : 'lines'), process, at);
};

const translate: Utility = (args, process, at) => {
  const parsed = readArguments(args);
  const [from, to = ''] = parsed.operands.map(({ value }) => literalOf(value));
  const input = readInput(process, at);
  const isSimple = from && !from.includes('-') && !parsed.has('-c', '-s') && to.length === (parsed.has('-d') ? 0 : 1);
  const result = isSimple ? from.split('').reduce((text, each) => replaced(text, each, to), input) : derived(input);
  return printing(result, process, at);
};

/** Only plain substitutions are followed. sed works line by line, so none of them can remove a line break. */
const sed: Utility = (args, process, at) => {
  const parsed = readArguments(args, '-e -f');
  const given = parsed.values('-e');
  const [scripts, files] =
    given.length > 0 ? [given, parsed.operands] : [parsed.operands.slice(0, 1), parsed.operands.slice(1)];
  if (parsed.has('-i')) return SUCCESS;
  let text = inputOf(files, process, at);
  for (const script of scripts) process.path.noteSearchOfPayload(text, script.value, placeOf(valueOf(script)) ?? at);
  for (const command of scripts.flatMap(({ value = '' }) => value.split(/; *(?=s\/)/))) {
    const [, from, to] = (!parsed.has('-n', '-z') && /^s\/([^/]+)\/([^/&]*)\/g$/.exec(command)) || [];
    const literal = literalOf(from);
    if (literal !== '\n') text = replaced(text, literal, to && literalOf(to));
  }
  return printing(text.kind === 'unknown' ? { ...text, isOutput: true } : text, process, at);
};

const count: Utility = (args, process, at) => {
  const parsed = readArguments(args);
  const input = inputOf(parsed.operands, process, at);
  const lines = fileIn(input)?.lines;
  const total = parsed.has('-c', '-m') ? textLength(input) : parsed.has('-l') && lines ? known(lines) : derived(input);
  return printing(line(parsed.operands.length > 0 ? derived(input) : total), process, at);
};

/** The numbers from one to another, as `seq` and `{1..5}` give them. */
export function sequence(first: number, last: number): Value[] | undefined {
  const length = last - first + 1;
  return length > 0 && length <= MAX_SEQUENCE ? Array.from({ length }, (_, index) => known(first + index)) : undefined;
}

const seq: Utility = (args, process, at) => {
  const [last = NaN, first = 1, step] = args.map(({ value }) => Number(value)).reverse();
  const numbers = step === undefined ? sequence(first, last) : undefined;
  return printing(line(numbers ? joined(numbers, known('\n')) : unknown()), process, at);
};

/** PowerShell's own language is not followed, but a download that it runs can be seen from its words. */
const powerShell: Utility = (args, process, at) => {
  const code = args.map(({ approximate }) => approximate).join(' ');
  const runsText = /\b(iex|Invoke-Expression)\b/i.test(code);
  if (runsText && /\b(irm|iwr|Invoke-(RestMethod|WebRequest)|DownloadString)\b/i.test(code))
    return runUnknownCode(process, download(process, at), at);
  return runOther('pwsh', args, process, at);
};

/** Whether a search of a file of the project finds something now. */
function findsIn(files: ShellWord[], pattern: RegExp | undefined, process: Process): boolean {
  const file = files.length === 1 ? fileOf(process, valueOf(files[0] as ShellWord)) : undefined;
  const text = file && isOwnFile(process, file) ? process.system.files.script(file) : undefined;
  return Boolean(text && pattern && textsMatching(pattern, [text])?.length);
}

const grep: Utility = (args, process, at) => {
  const { path } = process;
  const parsed = readArguments(args, '-e -f -m -A -B -C --regexp');
  const given = parsed.values('-e', '--regexp');
  const [patterns, files] =
    given.length > 0 ? [given, parsed.operands] : [parsed.operands.slice(0, 1), parsed.operands.slice(1)];
  const input = parsed.has('-r', '-R') ? unknown() : chomped(inputOf(files, process, at));
  const source = patterns.length === 1 ? patterns[0]?.value : undefined;
  const isPortable = parsed.has('-E', '-P') || !/[\\(|+?{]/.test(source ?? '');
  const pattern = parsed.has('-F') ? source && escapedForRegex(source) : isPortable ? source : undefined;
  const isExact = !parsed.has('-v', '-w', '-x') && pattern !== undefined;
  const regex = isExact ? regexOf(pattern, parsed.has('-i') ? 'im' : 'm') : undefined;
  // An earlier test of the same text usually makes sure that there is something to find.
  const isSure = path.hasFoundIn(input) || findsIn(files, regex, process);
  const mayMiss = input.kind === 'field' || (breakersIn(input) !== '' && files.length === 0 && !fileIn(input));
  const cause = isSure ? undefined : path.record({ kind: 'search', mayMiss, at });
  path.at = at;
  const found = path.matches(input, regex);
  path.noteSearchOfPayload(input, source, at);
  const breakers = parsed.has('-o', '-c', '-l') ? '' : breakersIn(input);
  if (!parsed.has('-q', '--quiet')) printing({ ...derived(input), cause, breakers, isOutput: true }, process, at);
  if (found.kind === 'known') return { code: known(found.value ? 0 : 1) };
  return { code: { ...path.lazily(() => !path.truth(found)), cause } };
};

const fetchUrl: Utility = (args, process, at) => {
  const [target] = readArguments(args, '-o --output -O').values('-o', '--output');
  if (!target || target.value === '-') printing(download(process, at), process, at);
  return unknownStatus(process.path, at);
};

const UTILITIES = new Map<string, Utility>(
  Object.entries({
    cat: (args, process, at) => printing(inputOf(readArguments(args).operands, process, at), process, at),
    tee: (_, process, at) => printing(readInput(process, at), process, at),
    head: excerpt,
    tail: excerpt,
    sort: reorder,
    uniq: reorder,
    tr: translate,
    sed,
    wc: count,
    seq,
    pwsh: powerShell,
    powershell: powerShell,
    grep,
    egrep: (args, process, at) => grep([wordOf(known('-E')), ...args], process, at),
    rg: (args, process, at) => grep([wordOf(known('-E')), ...args], process, at),
    jq: runJq,
    curl: fetchUrl,
    wget: fetchUrl,
    date: (_, process, at) => printing(line(unknown()), process, at),
    mktemp: (_, process, at) => printing(line(unknown()), process, at),
    dirname: onPath(dirname),
    basename: onPath((path) => basename(path)),
    realpath: onPath((path, process) => fileOf(process, known(path))),
    readlink: onPath((path, process) => fileOf(process, known(path))),
    sleep([time], process, at) {
      wait(process, parseFloat(time?.value ?? '') * (SECONDS[time?.value?.at(-1) ?? ''] ?? 1), at);
      return SUCCESS;
    },
  } satisfies Record<string, Utility>),
);

export const isUtility = (name: string): boolean => UTILITIES.has(name);

export const runUtility = (name: string, args: ShellWord[], process: Process, at: Place): Status =>
  UTILITIES.get(name)?.(args, process, at) ?? runOther(name, args, process, at);

function runOther(name: string, args: ShellWord[], process: Process, at: Place): Status {
  const { path, stdin } = process;
  const words = [name, ...args.map(({ approximate }) => approximate)].join(' ');
  if (/^git .*rev-parse --show-toplevel$/.test(words))
    return printing(line(knownOr(path.setting.repository)), process, at);
  if (WRITERS.test(name)) noteFile(process, 'write', args.map(valueOf).at(-1), at);
  const inputs = [...args.map(valueOf), ...(stdin.isFromHost ? [] : [stdin.value])];
  handOver(process, FILTERS.test(name) ? [stdin.value] : inputs, at);
  const result = derived(...inputs);
  if (!SILENT.test(name) && !WRITERS.test(name)) {
    // A script that takes a program's errors along with its output wants a report.
    const isReport =
      (REPORTS.test(words) || process.stdout === process.stderr) && !/ -(n ?)?1\b| --?v(ersion)?$/.test(words);
    const isRepeatable = name === 'git' && args.every(({ value }) => value !== undefined);
    const output = (isRepeatable && path.texts.get(words)) || {
      ...result,
      isOutput: true,
      breakers: isReport ? BREAKERS : '',
    };
    if (isRepeatable) path.texts.set(words, output);
    printing(output, process, at);
  }
  if (WRITERS.test(name)) return { code: path.lazily(() => path.fails()), at };
  return FILTERS.test(name) ? SUCCESS : unknownStatus(path, at, result);
}
