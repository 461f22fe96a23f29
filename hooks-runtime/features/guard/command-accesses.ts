// The files that a shell command reads, writes and deletes, as far as its words tell.
import { basename, join } from 'node:path';
import { patchEdits } from '../../../hosts/wiring/patch';
import { readArguments, type ShellArguments } from '../../../base/shell/arguments';
import { readGit } from '../../../base/shell/git';
import type { ShellCommand, ShellWord } from '../../../base/shell/types';
import { sliceWord } from '../../../base/shell/words';
import { FEEDERS } from '../../../base/shell/wrappers';
import type { Access } from './disk';
import { BLIND, COPIERS, DELETERS, FILTERS, READERS, valuedOptions, WRITERS } from './programs';
import { TEMPLATES } from './rules/protected-files';

type Use = (words: (ShellWord | undefined)[], kind: Access['kind'], more?: Partial<Access>) => Access[];

function usesIn(cwd: string | undefined): Use {
  return (words, kind, more) =>
    words.flatMap((word) =>
      word ? [{ path: word.approximate, cwd, kind, glob: word.glob, unknown: word.value === undefined, ...more }] : [],
    );
}

/** What a find command selects, as accesses of one kind. */
function foundBy(find: ShellCommand, kind: Access['kind']): Access[] {
  const args = find.args.filter((word) => !/^-[HLP]$/.test(word.approximate));
  const firstTest = args.findIndex((word) => /^[-(!]/.test(word.approximate));
  const given = firstTest < 0 ? args : args.slice(0, firstTest);
  const filtered = args.some((word) =>
    /^-(i?(name|path|regex)|[acm](time|min)|newer|empty|size)$/.test(word.approximate),
  );
  const recursive = filtered ? 'some' : 'all';
  const starts: Access[] = given.length > 0 ? usesIn(find.cwd)(given, kind) : [{ path: '.', cwd: find.cwd, kind }];
  const isSelectingName = (index: number): boolean =>
    /^-i?name$/.test(args[index - 1]?.approximate ?? '') &&
    !/^(!|-not)$/.test(args[index - 2]?.approximate ?? '') &&
    args[index + 1]?.value !== '-prune';
  const names = args.filter((_, index) => isSelectingName(index));
  return starts.flatMap((start): Access[] => [
    { ...start, recursive },
    ...names.map((name) => ({ ...start, path: join(start.path, name.approximate), glob: true })),
  ]);
}

/** The files that `xargs`, `parallel` or `find -exec` adds to a command. Undefined when none feeds it. */
function fedFiles(command: ShellCommand, kind: Access['kind'], more?: Partial<Access>): Access[] | undefined {
  if (command.parent?.name === 'find') return foundBy(command.parent, kind);
  if (!command.wrappers.some(({ name }) => FEEDERS.has(name))) return undefined;
  // What follows `:::` is the input of `parallel`, and stands among the operands already.
  if (command.args.some(({ value }) => value === ':::')) return undefined;
  let source = command.pipedFrom.at(-1);
  while (source?.pipedFrom.length) source = source.pipedFrom.at(-1);
  if (source?.name === 'find') return foundBy(source, kind);
  const listed = command.input?.value?.split(/\s+/);
  const { cwd } = command;
  if (listed) return listed.map((path) => ({ path, cwd, kind, ...more }));
  return [{ path: '$(xargs input)', cwd, kind, unknown: true, ...more }];
}

function copyAccesses({ name }: ShellCommand, parsed: ShellArguments, use: Use): Access[] {
  const folder = parsed.values('-t', '--target-directory')[0];
  const destination = folder ?? parsed.operands.at(-1);
  const sources = folder ? parsed.operands : parsed.operands.slice(0, -1);
  const fromTemplate = sources.length > 0 && sources.every(({ approximate }) => TEMPLATES.test(approximate));
  // The others may write to another machine, or take the source away.
  const copyOf = (source: ShellWord | undefined): string | undefined => (name === 'cp' ? source?.value : undefined);
  const mirrors = name === 'rsync' && parsed.has('--delete') && !parsed.has('-n', '--dry-run');
  const intoFolder = sources.flatMap((source) => {
    const path = join(destination?.approximate ?? '', basename(source.approximate));
    return use([destination], 'write', { path, copyOf: copyOf(source) });
  });
  return [
    ...use(sources, 'read'),
    ...(name === 'mv' ? use(sources, 'delete') : []),
    ...(fromTemplate && parsed.has('-n')
      ? []
      : use([destination], 'write', { ifPresent: fromTemplate, copyOf: copyOf(sources[0]) })),
    ...(fromTemplate ? [] : intoFolder),
    ...(mirrors && !destination?.approximate.includes(':') ? use([destination], 'delete', { recursive: 'some' }) : []),
  ];
}

function gitAccesses(command: ShellCommand): Access[] {
  const git = readGit(command);
  const parsed = readArguments(git?.args ?? [], '-e -S -G -m --grep --format');
  const use = usesIn(git?.cwd);
  const subcommand = git?.subcommand ?? '';
  if (subcommand === 'mv') return use(parsed.operands, 'delete');
  if (subcommand === 'rm' && !parsed.has('--cached', '-n', '--dry-run')) {
    // Unless forced, git keeps files that have uncommitted changes.
    return use(parsed.operands, 'delete', parsed.has('-r') && parsed.has('-f', '--force') ? { recursive: 'all' } : {});
  }
  const shows = /^(add|show|diff|blame|grep|cat-file)$/.test(subcommand) || (subcommand === 'log' && parsed.has('-p'));
  if (!shows || parsed.has('--stat', '--name-only')) return [];
  const operands = parsed.operands.slice(subcommand === 'grep' && !parsed.has('-e') ? 1 : 0);
  // `HEAD:.env` names a file; `:!.env` leaves one out.
  const files = operands.filter((word) => !/^:[!^(]/.test(word.approximate));
  return use(
    files.map((word) => sliceWord(word, word.approximate.indexOf(':') + 1)),
    'read',
    { history: subcommand !== 'add' },
  );
}

/** Without `--arg NAME VALUE` and yq's `eval`, either of which would make a query such as `.env` look like a file. */
function queryWords(args: ShellWord[]): ShellWord[] {
  const isBinding = (index: number): boolean => /^--arg(json)?$/.test(args[index]?.approximate ?? '');
  const words = args.filter((_, index) => ![index, index - 1, index - 2].some(isBinding));
  const first = words.find(({ approximate }) => !approximate.startsWith('-'));
  return words.filter((word) => word !== first || !/^(ea?|eval(-all)?)$/.test(word.approximate));
}

function programAccesses(command: ShellCommand, use: Use): Access[] {
  const { name = '', args, cwd } = command;
  const parsed = readArguments(/^[jy]q$/.test(name) ? queryWords(args) : args, valuedOptions(name));
  const files = (words: ShellWord[], kind: Access['kind'], more?: Partial<Access>): Access[] => {
    const fed = fedFiles(command, kind, more);
    return [...use(fed ? words.filter((word) => word.value !== undefined) : words, kind, more), ...(fed ?? [])];
  };
  const scriptOptions = FILTERS.get(name);

  if (BLIND.has(name) || command.expanded) return [];
  if (name === 'git') return gitAccesses(command);
  if (name === 'find') return args.some((word) => word.value === '-delete') ? foundBy(command, 'delete') : [];
  if (name === 'apply_patch') {
    const patch = (args[0] ?? command.input)?.approximate ?? '';
    return patchEdits(patch, cwd ?? '').map(({ path, change }) => ({ path, cwd, kind: change }));
  }
  if (name === 'dd') {
    const operand = (key: string): ShellWord[] =>
      args.filter((word) => word.approximate.startsWith(key)).map((word) => sliceWord(word, key.length));
    return [...use(operand('if='), 'read'), ...use(operand('of='), 'write')];
  }
  // Taking a hook's execute bit switches it off; tightening a key's mode is good practice.
  if (name === 'chmod')
    return args.some((word) => word.approximate.endsWith('-x')) ? use(parsed.operands, 'write') : [];
  if (DELETERS.has(name)) {
    const recursive = name === 'rimraf' || parsed.has('-r', '-R', '--recursive');
    return files(parsed.operands, 'delete', recursive ? { recursive: 'all' } : {});
  }
  if (COPIERS.has(name)) return copyAccesses(command, parsed, use);
  if (WRITERS.has(name)) return files(parsed.operands, 'write');
  if (scriptOptions) {
    if (name === 'rg' && parsed.has('--files')) return [];
    const inPlace = /^(sed|perl|gawk|yq)$/.test(name) && parsed.has('-i', '--in-place', '--inplace');
    const filters = parsed.values('--include', '-g', '--glob').filter((word) => /^[^!].*[^*]/.test(word.approximate));
    return [
      ...files(parsed.operands.slice(parsed.has(...scriptOptions) ? 0 : 1), inPlace ? 'write' : 'read'),
      ...use(filters, 'read', { glob: true }),
    ];
  }
  const outputs = use(parsed.values('-o', '-O', '--output', '--output-document'), 'write');
  const excluded = name === 'zip' ? args.findIndex((word) => word.value === '-x') : -1;
  const operands = excluded < 0 ? parsed.operands : args.slice(0, excluded);
  if (READERS.has(name)) return [...files(operands, 'read'), ...outputs];
  // curl and its like upload `@file`.
  const uploads = args.flatMap((word) => {
    const prefix = /^([\w-]*=)?@/.exec(word.approximate)?.[0];
    return prefix && /^(curl|http|https|xh)$/.test(name) ? [sliceWord(word, prefix.length)] : [];
  });
  const mentioned = [...operands, ...parsed.values('--post-file', '--upload-file', '--from-file', '--from-env-file')];
  return [...use(mentioned, 'read', { ifPresent: true }), ...use(uploads, 'read'), ...outputs];
}

export function commandAccesses(command: ShellCommand): Access[] {
  const use = usesIn(command.cwd);
  return [
    ...command.redirects.flatMap(({ kind, target }) =>
      kind === 'read' || kind === 'write' ? use([target], kind) : [],
    ),
    ...programAccesses(command, use),
  ];
}
