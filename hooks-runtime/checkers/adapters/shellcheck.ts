import { existsSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { linesOf } from '../../../base/line-map';
import type { Checker, Diagnostic } from '../checker';
import { argumentsFor, optionValues, pickOptions, preCommitHooks } from '../project/usage';
import { codePointPosition, readableSource } from '../source-text';
import { fileByFile } from '../tools/file-by-file';
import { kindOf, type Kinds } from '../tools/kinds';
import { findTool, foldersAbove, nearestFile, toolEnvironment } from '../project/project-tools';
import { runTool, toolFailure } from '../tools/run-tool';
import { notInstalled } from '../tools/unavailable';

interface Comment {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  level: string;
  code: number;
  message: string;
}

const SHELL_FILES = /\.(sh|bash|dash|ksh|bats)$/;
const SHEBANG = /^#!.*\b(ba|da|k)?sh\b/;
/** For a project that has not chosen ShellCheck: no advice on style, and none on a file that is only ever sourced. */
const FAULTS_ONLY = ['--severity=warning', '--exclude=SC1090,SC2034,SC2148,SC2155,SC2164'];
const KINDS: Kinds = {
  syntax: /^SC10(4[6-9]|[5-8]\d)$/,
  unresolved: /^SC(109[01]|215[34])$/,
  unused: /^SC(2034|2317|2329)$/,
};

export const shellcheck: Checker = {
  name: 'ShellCheck',
  reads: (file) => SHELL_FILES.test(file) || /[\\/][a-z][\w-]*$/.test(file),
  ruleFiles: /^\.?shellcheckrc$/,
  locate(file, context) {
    const start = (readableSource(file) ?? '').slice(0, 200);
    if (start.startsWith('#!') ? !SHEBANG.test(start) && !file.endsWith('.bats') : !SHELL_FILES.test(file))
      return undefined;
    const hooks = preCommitHooks(['shellcheck'], file, context.project);
    const own = argumentsFor(hooks, file);
    if (!own) return undefined;
    const isChosen = hooks.length > 0 || nearestFile(file, context.project, ['.shellcheckrc', 'shellcheckrc']);
    const program = findTool('shellcheck', file, context);
    if (!program && isChosen) throw notInstalled('conda install --channel conda-forge shellcheck');
    if (!program) return undefined;
    const rules = [...(isChosen ? rulesIn(own) : FAULTS_ONLY), `--source-path=${context.project}`];
    return {
      key: [program, rules],
      start: (signal) =>
        fileByFile(async ({ file: path, text }) => {
          // Given text, it seeks its config from its own folder, and has no extension to tell the dialect by.
          const dialect = text.startsWith('#!') || path.endsWith('.sh') ? [] : [`--shell=${dialectOf(path)}`];
          const args = ['--format=json1', ...dialect, ...rules, '-'];
          const launch = { program, args, cwd: existingFolder(path), env: toolEnvironment(context) };
          const { code, stdout, stderr } = await runTool(launch, text, signal);
          if (code !== 0 && code !== 1) throw toolFailure(stderr);
          const lines = linesOf(text);
          return (JSON.parse(stdout) as { comments: Comment[] }).comments.map((comment) => convert(comment, lines));
        }),
    };
  },
};

const dialectOf = (file: string): string => (/\.(da|k)sh$/.test(file) ? extname(file).slice(1) : 'bash');

/** The folder of a deleted file may be gone too. */
const existingFolder = (file: string): string =>
  foldersAbove(file).find((folder) => existsSync(folder)) ?? dirname(file);

function rulesIn(args: string[]): string[] {
  const short = ['-e', '-S', '-s', '-o'].flatMap((name) => optionValues(args, name).map((value) => name + value));
  const follows = args.filter((word) => word === '-x' || word === '--external-sources');
  return [...pickOptions(args, ['--exclude', '--severity', '--shell', '--enable']), ...short, ...follows];
}

function convert({ line, column, endLine, endColumn, level, code, message }: Comment, lines: string[]): Diagnostic {
  const rule = `SC${code}`;
  return {
    range: { start: codePointPosition(lines, line, column), end: codePointPosition(lines, endLine, endColumn) },
    severity: level === 'error' ? 'error' : 'warning',
    rule,
    message,
    url: `https://www.shellcheck.net/wiki/${rule}`,
    kind: kindOf(KINDS, rule),
  };
}
