import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { linesOf } from '../../../base/line-map';
import type { Checker, Diagnostic, FileEvent, RunningChecker, Skipped, Source } from '../checker';
import { readIni, readPlain, readToml, valueAt } from '../project/config-files';
import { argumentsFor, choiceOf, PYTHON_FILES, type Choice } from '../project/python-tools';
import { optionValues, pathsAmong, pickOptions, preCommitHooks } from '../project/usage';
import { bytePosition, readableSource } from '../source-text';
import { JsonPeer } from '../tools/json-peer';
import { kindOf, type Kinds } from '../tools/kinds';
import { MYPY_WORKER } from '../tools/mypy-worker';
import { Report } from '../tools/output-formats';
import { findTool, pythonEnvironment, toolEnvironment, type ToolContext } from '../tools/project-tools';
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
/** What pre-commit's mirror of mypy passes, unless the hook has arguments of its own. */
const MIRROR_FLAGS = ['--ignore-missing-imports', '--scripts-are-modules'];
const ERROR = /^(.+?):(\d+)(?::(\d+))?(?::(\d+):(\d+))?: error: (.*?)(?: {2}\[([\w-]+)\])?$/;
const KINDS: Kinds = {
  syntax: /^syntax$/,
  unused: /^unused-ignore$/,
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
    if (!namesFiles && hooks.length > 0 && !argumentsFor(choice, file)) return undefined;
    if (!context.trusted && config && mayRunCode(config)) throw notApproved();
    const python = interpreterOf(findTool('mypy', file, context));
    if (!python) throw notInstalled('pip install mypy');
    const flags = [
      `--config-file=${config ?? ''}`,
      ...OUTPUT_FLAGS,
      ...args.filter((word) => RULE_FLAGS.test(word)),
      ...pickOptions(args, RULE_OPTIONS),
      ...(args.length === 0 && hooks[0]?.source.includes('mirrors-mypy') ? MIRROR_FLAGS : []),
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
  output: string;
  /** An error in some file stopped it before it had checked any. */
  blocked: boolean;
  /** The only files to report on, if it follows imports silently. */
  only: string[] | null;
}

interface Result {
  diagnostics: Map<string, Diagnostic[]>;
  blocker?: Skipped;
}

class Daemon implements RunningChecker {
  private readonly peer: JsonPeer;
  /** Each check covers the whole project, so it answers for every file until one changes. By overlay. */
  private readonly results = new Map<string, Result>();
  private filesMoved = false;

  constructor(
    private readonly launch: Launch,
    private readonly command: { flags: string[]; paths: string[] },
    signal: AbortSignal,
  ) {
    this.peer = new JsonPeer(launch, signal);
  }

  filesChanged(events: readonly FileEvent[]): void {
    const own = events.filter(({ file }) => PYTHON_FILES.test(file));
    if (own.length > 0) this.results.clear();
    this.filesMoved ||= own.some(({ kind }) => kind !== 'changed');
  }

  async check(targets: readonly Source[], overlay: readonly Source[]): Promise<(Diagnostic[] | Skipped)[]> {
    const { diagnostics, blocker } = await this.resultWith([...overlay, ...targets]);
    return targets.map(({ file }) => diagnostics.get(file) ?? blocker ?? []);
  }

  async affectedBy(): Promise<string[]> {
    return [...(await this.resultWith([])).diagnostics.keys()];
  }

  private async resultWith(sources: Source[]): Promise<Result> {
    const distinct = new Map(sources.map((source) => [source.file, source]));
    const overlay = [...distinct.values()].filter(({ file, text }) => readableSource(file) !== text);
    const key = JSON.stringify(overlay);
    const known = this.results.get(key);
    if (known) return known;
    const { filesMoved } = this;
    this.filesMoved = false;
    // An entry that a change clears while the daemon works must not come back.
    this.results.set(key, { diagnostics: new Map() });
    const answer = await this.peer.request<Answer>('check', { ...this.command, overlay, filesMoved });
    const result = convert(answer, this.launch.cwd, overlay);
    if (this.results.has(key)) this.results.set(key, result);
    return result;
  }
}

function convert({ output, blocked, only }: Answer, cwd: string, overlay: Source[]): Result {
  const report = new Report(overlay);
  const wanted = only && new Set(only.map((path) => resolve(cwd, path)));
  for (const printed of linesOf(output)) {
    const [, name, line, column, endLine = line, endColumn, message = '', rule = 'mypy'] = ERROR.exec(printed) ?? [];
    const file = name && resolve(cwd, name);
    if (!file || wanted?.has(file) === false) continue;
    // Its columns count bytes, and the last one is part of the range.
    const at = (row: number, offset: number): Diagnostic['range']['start'] => ({
      line: Math.max(row - 1, 0),
      character: bytePosition(report.linesOf(file)[row - 1] ?? '', offset).character,
    });
    const range = {
      start: at(Number(line), Number(column ?? 1) - 1),
      end: at(Number(endLine), Number(endColumn ?? 1e6)),
    };
    report.add(file, { range, severity: 'error', rule, message, kind: kindOf(KINDS, rule) });
  }
  const blocker = blocked ? { skipped: `an error stops it from checking the rest: ${linesOf(output)[0]}` } : undefined;
  return { diagnostics: report.diagnostics, blocker };
}
