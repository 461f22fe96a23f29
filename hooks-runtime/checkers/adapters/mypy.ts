import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { linesOf } from '../../../base/line-map';
import type { Checker, Diagnostic, FileEvent, RunningChecker, Skipped, Source } from '../checker';
import { readIni, readPlain, readToml, valueAt } from '../project/config-files';
import { choiceOf, PYTHON_FILES, type Choice } from '../project/python-tools';
import { argumentsFor, optionValues, pathsAmong, pickOptions, preCommitHooks } from '../project/usage';
import { bytePosition, readableSource } from '../source-text';
import { JsonPeer } from '../tools/json-peer';
import { kindOf, type Kinds } from '../tools/kinds';
import { MYPY_WORKER } from '../tools/mypy-worker';
import { findTool, pythonEnvironment, toolEnvironment, type ToolContext } from '../project/project-tools';
import type { Launch } from '../tools/run-tool';
import { notApproved, notInstalled } from '../tools/unavailable';

const OUTPUT_FLAGS = [
  '--show-column-numbers',
  '--show-error-end',
  '--show-error-codes',
  '--hide-error-context',
  '--no-pretty',
  '--no-error-summary',
  '--no-color-output',
];
/** Of the project's own command, what says which rules hold. */
const RULE_FLAGS =
  /^--(strict|(dis)?allow-|(no-)?(warn|implicit|strict|namespace)-|check-untyped|ignore-missing|explicit-package|scripts-are|extra-checks)[a-z-]*$/;
const RULE_OPTIONS = [
  '--python-version',
  '--platform',
  '--follow-imports',
  '--exclude',
  '--enable-error-code',
  '--disable-error-code',
];
const ERROR = /^.+?:(\d+)(?::(\d+))?(?::(\d+):(\d+))?: error: (.*?)(?: {2}\[([\w-]+)\])?$/;
const KINDS: Kinds = {
  syntax: /^syntax$/,
  unused: /^unused-ignore$/,
  duplicate: /^no-redef$/,
  unresolved: /^(name-defined|attr-defined|call-arg|import.*|used-before-def|abstract|override|typeddict-unknown-key)$/,
  type: /^(arg-type|assignment|return-value|operator|index|union-attr|call-overload|(list|dict|typeddict)-item)$/,
};

export const mypy: Checker = {
  name: 'mypy',
  reads: (file) => PYTHON_FILES.test(file),
  configFiles: /^(\.?mypy\.ini|pyproject\.toml|setup\.cfg|pyvenv\.cfg|site-packages)$/,
  ruleFiles: /^\.?mypy\.ini$/,
  locate(file, context) {
    const choice = choiceOf('mypy', file, context.project);
    if (!choice) return undefined;
    const { folder, usages } = choice;
    const args = usages[0]?.args ?? [];
    const config = optionValues(args, '--config-file').map((path) => resolve(folder, path))[0] ?? choice.config;
    const options = config?.endsWith('.toml') ? valueAt(readToml(config), 'tool') : config && readIni(config);
    const namesFiles = ['files', 'packages', 'modules'].some((key) => valueAt(options, 'mypy', key));
    const hooks = preCommitHooks(['mypy'], file, context.project);
    // Given paths, it also reports on what they import. Only a hook's filter keeps a file out for certain.
    if (!namesFiles && hooks.length > 0 && !argumentsFor(choice.usages, file)) return undefined;
    if (!context.trusted && config && mayRunCode(config)) throw notApproved();
    const python = interpreterOf(findTool('mypy', file, context));
    if (!python) throw notInstalled('pip install mypy');
    const flags = [
      `--config-file=${config ?? ''}`,
      ...OUTPUT_FLAGS,
      ...args.filter((word) => RULE_FLAGS.test(word)),
      ...pickOptions(args, RULE_OPTIONS),
      ...(namesFiles ? [] : (hooks[0]?.excludes ?? []).map((pattern) => `--exclude=${pattern}`)),
      ...environmentFlags(file, context),
    ];
    const launch = { program: python, args: ['-c', MYPY_WORKER], cwd: folder, env: toolEnvironment(context) };
    const command = { flags, paths: pathsOf(choice) };
    return { key: [python, folder, command], start: (signal) => new Daemon(launch, command, signal) };
  },
};

/** A config can load plugins, and name an interpreter to ask for its packages. */
function mayRunCode(config: string): boolean {
  const options = config.endsWith('.toml')
    ? JSON.stringify(valueAt(readToml(config), 'tool', 'mypy'))
    : readPlain(config);
  return options === undefined || /plugins|python.executable/i.test(options);
}

/** The Python that mypy is installed for. */
function interpreterOf(program: string | undefined): string | undefined {
  if (!program) return undefined;
  const named = /^#! ?(\/\S*\/python[\d.]*)\s/.exec(readableSource(program) ?? '')?.[1];
  const folder = dirname(realpathSync(program));
  const beside = ['python', 'python3', 'python.exe', '../python.exe'].map((name) => join(folder, name));
  return [named ?? [], beside].flat().find((path) => existsSync(path));
}

/** A mypy from elsewhere has to be told where the project's packages are. */
function environmentFlags(file: string, context: ToolContext): string[] {
  const python = context.trusted && pythonEnvironment(file, context) && findTool('python', file, context);
  return python ? [`--python-executable=${python}`] : [];
}

/** What to check where the config doesn't say. */
function pathsOf({ folder, usages }: Choice): string[] {
  const named = usages.map((usage) => pathsAmong(usage.args, usage.folder));
  if (named.length === 0 || named.some((paths) => paths.length === 0)) return ['.'];
  return [...new Set(named.flat())].map((path) => relative(folder, path) || '.');
}

interface Answer {
  /** The files in which the change since the last request made it find errors. */
  touched: string[];
  /** The lines that it printed about each file that was asked for. */
  errors: string[][];
  /** An error that stopped it before it had checked any file. */
  blocker: string | null;
}

class Daemon implements RunningChecker {
  private readonly peer: JsonPeer;
  /** The overlay that the daemon has caught up with. Undefined once a file has changed. */
  private shown: string | undefined;
  private filesMoved = false;

  constructor(
    launch: Launch,
    private readonly command: { flags: string[]; paths: string[] },
    signal: AbortSignal,
  ) {
    this.peer = new JsonPeer(launch, signal);
  }

  filesChanged(events: readonly FileEvent[]): void {
    const own = events.filter(({ file }) => PYTHON_FILES.test(file));
    if (own.length > 0) this.shown = undefined;
    this.filesMoved ||= own.some(({ kind }) => kind !== 'changed');
  }

  async check(targets: readonly Source[], overlay: readonly Source[]): Promise<(Diagnostic[] | Skipped)[]> {
    const { errors, blocker } = await this.ask(
      [...overlay, ...targets],
      targets.map(({ file }) => file),
    );
    return targets.map(({ text }, index) => {
      const printed = errors[index] ?? [];
      if (printed.length === 0 && blocker !== null) return { skipped: `an error stops it from checking: ${blocker}` };
      const lines = linesOf(text);
      return printed.map((line) => convert(line, lines));
    });
  }

  /** Going from the earlier texts to today's, the daemon checks just the code that depends on what differs. */
  async affectedBy(earlier: readonly Source[]): Promise<string[]> {
    await this.ask(earlier, []);
    return (await this.ask([], [])).touched;
  }

  private ask(sources: readonly Source[], files: string[]): Promise<Answer> {
    const distinct = new Map(sources.map((source) => [source.file, source]));
    const overlay = [...distinct.values()].filter(({ file, text }) => readableSource(file) !== text);
    const { shown, filesMoved } = this;
    [this.shown, this.filesMoved] = [JSON.stringify(overlay), false];
    return this.peer.request('check', { ...this.command, overlay, files, filesMoved, changed: shown !== this.shown });
  }
}

function convert(printed: string, lines: string[]): Diagnostic {
  const [, line = 1, column = 1, endLine = line, endColumn = Infinity, message = printed, rule = 'mypy'] =
    ERROR.exec(printed) ?? [];
  // Its columns count bytes, and the last one is part of the range.
  const at = (row: number, offset: number): Diagnostic['range']['start'] => ({
    line: Math.max(row - 1, 0),
    character: bytePosition(lines[row - 1] ?? '', offset).character,
  });
  const range = { start: at(Number(line), Number(column) - 1), end: at(Number(endLine), Number(endColumn)) };
  return { range, severity: 'error', rule, message, kind: kindOf(KINDS, rule) };
}
