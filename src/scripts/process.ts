// What a running program has in any language: streams, an environment, arguments, files and an exit code.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { textsMatching } from '../../base/bounded-regex';
import { isInside } from '../../base/paths';
import { escapedForRegex, regexOf, type Path } from './path';
import { Scope } from './scope';
import { wholeSource, type Code, type Place } from './source';
import type { Files, Print } from './summary';
import {
  BREAKERS,
  causeOf,
  concat,
  isFromPayload,
  known,
  partsOf,
  placeOf,
  sketchOf,
  stringOf,
  unknown,
  type Value,
} from './values';

const STDIN_NAMES = ['/dev/stdin', '/dev/fd/0', '/proc/self/fd/0'];
const MAX_MATCHES = 12;

interface Input {
  value: Value;
  /** It is the host's own stream, rather than a pipe or a file of the script's. */
  isFromHost?: boolean;
  emptiedBy?: 'taken' | 'here-document';
}

/** An exit code, and the statement that gave it. An unknown one is truthy for a failure. */
export interface Status {
  code: Value;
  at?: Place;
}

/** Thrown to end a process. */
export class Exit {
  constructor(readonly status: Status) {}
}

export const SUCCESS: Status = { code: known(0) };

/** What the languages need from each other, and from the disk. */
export interface System {
  files: Files;
  /** The code of a file. Undefined when it cannot be read. */
  open(file: string): Code | undefined;
  /** Parses each text once for all paths. */
  parsed<Tree>(code: Code, parse: (code: Code) => Tree): Tree;
  start(words: Value[], process: Process, at: Place): Status;
}

export interface Process {
  path: Path;
  system: System;
  stdin: Input;
  stdout: Print[];
  stderr: Print[];
  /** The streams that a shell has opened besides those. */
  descriptors?: ReadonlyMap<number, Print[]>;
  env: Scope<Value>;
  /** The script, then its arguments. */
  args: Value[];
  cwd: string | undefined;
  isBackground: boolean;
  /** It was started by something that brings packages along, such as uv or a virtual environment. */
  hasOwnPackages?: boolean;
  /** The name by which `python -m` started it. */
  module?: string;
  depth: number;
}

export function childOf(process: Process, changes: Partial<Process> = {}): Process {
  return { ...process, env: new Scope(process.env, true), depth: process.depth + 1, module: undefined, ...changes };
}

/** Runs something that may exit. */
export function untilExit(run: () => Status): Status {
  try {
    return run();
  } catch (error) {
    if (error instanceof Exit) return error.status;
    throw error;
  }
}

export const textOf = (prints: readonly Print[]): Value => concat(prints.map(({ value }) => value));

export function print(stream: Print[], value: Value, { path }: Process, at: Place): void {
  stream.push({ value: concat(partsOf(value).map((part) => path.settled(part))), at });
}

export function variableOf({ env, path }: Process, name: string, at: Place): Value {
  return env.get(name) ?? path.variable(name, at);
}

export function argumentOf({ args, path }: Process, index: number, at: Place): Value {
  const cause = index === 1 && args.length === 1 ? path.record({ kind: 'missing-argument', at }) : undefined;
  return args[index] ?? { kind: 'known', value: undefined, cause };
}

export function readInput({ stdin, path }: Process, at: Place, isByName = false): Value {
  if (stdin.emptiedBy) {
    if (stdin.isFromHost) path.record({ kind: 'empty-input', cause: stdin.emptiedBy, at });
    return unknown();
  }
  if (stdin.isFromHost) path.record({ kind: 'input', isByName, isFallback: path.circumstances.isRecovery, at });
  stdin.emptiedBy = 'taken';
  return stdin.value;
}

export function fileOf({ cwd, path }: Process, name: Value | undefined): string | undefined {
  const [first, ...rest] = name ? partsOf(name) : [];
  // The payload's folder is where the hook starts.
  const isFromCwd = first?.kind === 'field' && first.path.join() === 'cwd' && path.setting.cwd;
  const text = stringOf(isFromCwd ? concat([known(path.setting.cwd), ...rest]) : name);
  if (!text || text.includes('\0')) return undefined;
  return isAbsolute(text) ? resolve(text) : cwd && resolve(cwd, text);
}

export const isOwnFile = ({ path }: Process, file: string): boolean =>
  path.setting.folders.some((folder) => isInside(folder, file));

export const namesInput = (name: Value | undefined): boolean => STDIN_NAMES.includes(stringOf(name) ?? '');

export function readFile(process: Process, name: Value, at: Place): Value {
  if (stringOf(name) === '0' || stringOf(name) === '-') return readInput(process, at);
  if (namesInput(name)) return readInput(process, (name.kind === 'known' && name.at) || at, true);
  const { texts, saved } = process.path;
  const [file, key] = [fileOf(process, name), fileKey(process, name)];
  const own = saved.get(key);
  if (own) return textOf(own);
  const text = file && isOwnFile(process, file) ? process.system.files.script(file) : undefined;
  const isNotes = /\.(md|log|diff)$/.test(stringOf(partsOf(name).at(-1)) ?? '');
  const read = texts.get(key) ?? { kind: 'unknown', breakers: isNotes ? BREAKERS : '' };
  texts.set(key, read);
  if (text === undefined) return read;
  const { breakers, ...size } = process.system.parsed(wholeSource({ file, text }), outlineOf);
  return { kind: 'unknown', breakers, file: { ...size, at } };
}

function outlineOf(code: Code): { breakers: string; length: number; lines: number; isProse: boolean } {
  const text = code.text.trim();
  const breakers = BREAKERS.replace(/./gs, (breaker) => (text.includes(breaker) ? breaker : ''));
  return { breakers, length: text.length, lines: text.split('\n').length, isProse: /^[^[{]/.test(text) };
}

const fileKey = (process: Process, name: Value): Value | string =>
  name.kind === 'field' ? name.path.join('.') : (fileOf(process, name) ?? name);

/** Notes that a file is tested for or written. */
export function noteFile(process: Process, kind: 'write' | 'file-test', given: Value | undefined, at: Place): void {
  const key = fileKey(process, given ?? unknown());
  const name = typeof key === 'string' ? key : sketchOf(key);
  process.path.record({ kind, name, at }, name);
  if (kind === 'write' && given) process.path.saved.delete(key);
}

/** The stream of a file that is written anew, from which a later read gets its text. */
export function createFile(process: Process, name: Value): Print[] {
  const stream: Print[] = [];
  process.path.saved.set(fileKey(process, name), stream);
  return stream;
}

/** A folder or a named file of the project is taken to stay. One that is missing may be made at any time. */
export function fileExists(process: Process, name: Value | undefined): Value {
  const file = fileOf(process, name);
  if (file) process.path.sought.add(file);
  const stats = file && isOwnFile(process, file) ? process.system.files.stat(file) : undefined;
  if (file && stats && (/\.\w+$/.test(file) || !stats.isFile())) return known(true);
  noteFile(process, 'file-test', name, process.path.at);
  return unknown();
}

/** Whether the script has tested for a file, or for a folder on its way. */
export const isSought = ({ path }: Process, file: string): boolean =>
  [...path.sought].some((sought) => isInside(sought, file) && !path.setting.folders.includes(sought));

/** The files of the project that a pattern with `*` in its last step stands for. Undefined when that is not known. */
export function filesMatching(process: Process, pattern: Value): Value[] | undefined {
  const file = fileOf(process, pattern);
  if (!file || !isOwnFile(process, file) || /[*?[]/.test(dirname(file))) return undefined;
  const regex = regexOf(`^(?!\\.)${basename(file).split('*').map(escapedForRegex).join('.*')}$`);
  const names = (regex && textsMatching(regex, process.system.files.namesIn(dirname(file)))) || [];
  if (names.length === 0 || names.length > MAX_MATCHES) return undefined;
  return names.toSorted().map((name) => known(join(dirname(file), name), placeOf(pattern)));
}

export function wait({ path, isBackground }: Process, seconds: number, at: Place): void {
  if (!isBackground && seconds > 0) path.record({ kind: 'wait', seconds, at }, `${seconds}`);
}

export function download({ path }: Process, at: Place): Value {
  return { kind: 'unknown', isOutput: true, cause: path.record({ kind: 'download', at }) };
}

/** Notes that code runs which cannot be read. It may be a download. */
export function runUnknownCode({ path, stdout }: Process, code: Value | undefined, at: Place): Status {
  const [first] = code ? partsOf(code) : [];
  const cause = first && causeOf(first);
  if (cause?.kind === 'download') {
    const start = cause.at.source === at.source ? Math.min(cause.at.start, at.start) : at.start;
    path.record({ kind: 'run-download', at: { ...at, start } });
  }
  path.circumstances.isOpaque = true;
  stdout.push({ value: { kind: 'unknown', isOutput: true }, at });
  return unknownStatus(path, at);
}

/** Notes that the whole payload goes to code that may read any of it. */
export function handOver({ path }: Process, values: readonly Value[], at: Place): void {
  const isWhole = (value: Value): boolean =>
    value.kind === 'json' ? isWhole(value.of) : value.kind === 'field' && value.path.length === 0;
  if (values.flatMap(partsOf).some(isWhole)) path.record({ kind: 'hand-over', at });
}

/** The exit code of a program whose work is unknown. */
export function unknownStatus(path: Path, at: Place, input?: Value): Status {
  const test = (): boolean => {
    const fails = path.decide(`status${at.start}`, false);
    path.circumstances.followsPayload = false;
    // A program that is given part of the payload may be judging it, either way.
    if (input && isFromPayload(input)) path.circumstances.hasMatched = true;
    return fails;
  };
  return { code: path.lazily(test), at };
}
