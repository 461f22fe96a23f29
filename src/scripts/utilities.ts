// What the programs that hooks commonly start do with their input. Any other may print anything, and may fail.
import { basename, dirname } from 'node:path';
import { readArguments, type ShellWord } from '../../base/shell/shell.bundle';
import { runJq } from './jq/run';
import { escapedForRegex, regexOf } from './path';
import { download, fileOf, handOver, print, readFile, readInput, SUCCESS, unknownStatus, wait } from './process';
import type { Process, Status } from './process';
import type { Place } from './source';
import {
  chomped,
  concat,
  derived,
  excerptOf,
  HOLE,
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
const FILTERS = /^(sed|awk|tr|cut|wc|base64|md5sum|shasum|sha\d+sum|perl|paste)$/;
/** These print many lines, with quotes among them. */
const REPORTS =
  /^(git (log|status|diff|show)|ls|find|tree|npm|pnpm|yarn|pytest|eslint|ruff|tsc|mypy|cargo|make|shellcheck)( |$)/;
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

const excerpt: Utility = (args, process, at) =>
  printing(excerptOf(inputOf(readArguments(args, '-n -c -k -t').operands, process, at)), process, at);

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
  // An earlier test of the same text usually makes sure that there is something to find.
  const cause = path.hasFoundIn(input) ? undefined : path.record({ kind: 'search', at });
  const found = path.matches(input, isExact ? regexOf(pattern, parsed.has('-i') ? 'im' : 'm') : undefined);
  for (const name of path.setting.fields ?? []) if (source?.includes(name)) path.read([], name, at);
  if (!parsed.has('-q', '--quiet')) printing({ ...derived(input), cause, isOutput: true }, process, at);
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
    sort: excerpt,
    uniq: excerpt,
    grep,
    egrep: (args, process, at) => grep([wordOf(known('-E')), ...args], process, at),
    jq: runJq,
    curl: fetchUrl,
    wget: fetchUrl,
    date: (_, process, at) => printing(line(unknown()), process, at),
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

export function runUtility(name: string, args: ShellWord[], process: Process, at: Place): Status {
  const { path, stdin } = process;
  const utility = UTILITIES.get(name);
  if (utility) return utility(args, process, at);
  const words = [name, ...args.map(({ approximate }) => approximate)].join(' ');
  if (/^git .*rev-parse --show-toplevel$/.test(words))
    return printing(line(knownOr(path.setting.repository)), process, at);
  if (WRITERS.test(name)) path.record({ kind: 'write', at });
  const inputs = [...args.map(valueOf), ...(stdin.isFromHost ? [] : [stdin.value])];
  handOver(process, FILTERS.test(name) ? [stdin.value] : inputs, at);
  const result = derived(...inputs);
  if (!SILENT.test(name) && !WRITERS.test(name)) {
    printing({ ...result, isOutput: true, isFreeText: REPORTS.test(words) && !/ -(n ?)?1\b/.test(words) }, process, at);
  }
  if (WRITERS.test(name)) return { code: path.lazily(() => path.fails()), at };
  return FILTERS.test(name) ? SUCCESS : unknownStatus(path, at, result);
}
