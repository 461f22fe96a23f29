import { relative } from 'node:path';
import { linesOf } from '../../../base/line-map';
import type { PythonPreset } from '../options';
import type { Checker, Diagnostic, Source } from '../checker';
import { choiceOf, configOf, hasChosenTools } from '../project/python-tools';
import { argumentsFor, pickOptions } from '../project/usage';
import { codePointPosition, notebookCells } from '../source-text';
import { fileByFile } from '../tools/file-by-file';
import { kindOf, PYTHON_LINT_CODES } from '../tools/kinds';
import { findTool, foldersAbove, toolEnvironment } from '../project/project-tools';
import { runTool, toolFailure } from '../tools/run-tool';
import { notInstalled } from '../tools/unavailable';

interface RuffDiagnostic {
  code: string | null;
  message: string;
  url: string | null;
  cell: number | null;
  severity?: string;
  location: { row: number; column: number };
  end_location: { row: number; column: number };
}

const ARGUMENTS = ['check', '--output-format=json', '--no-fix', '--no-fix-only', '--no-cache', '--force-exclude'];
const TEST_FILES = /(^|[\\/])(tests?[\\/]|(test_[^\\/]*|[^\\/]*_test|tests|conftest)\.py$)/;
/** The options of a project's own command that say which rules hold. */
const RULE_OPTIONS = ['--config', '--select', '--extend-select', '--ignore', '--line-length', '--target-version'];

/** The rules for a project that has none of its own. */
const PRESETS: Record<PythonPreset, { select: string; ignore: string[]; ignoreInTests: string[] }> = {
  faults: {
    select: 'F,S',
    // Star imports, and the "security" rules that flag asserts, any subprocess, any URL and any random number.
    ignore: 'F403 F405 F541 S101 S104 S108 S110 S112 S113 S310 S311 S603 S606 S607'.split(' '),
    ignoreInTests: ['S105', 'S106', 'S107'],
  },
  opinionated: { select: 'F,E711,E712,UP006,UP007,UP035,UP037,T201,S', ignore: [], ignoreInTests: ['S101'] },
};

export const ruff = (preset: PythonPreset): Checker => ({
  name: 'Ruff',
  reads: (file) => /\.(pyi?|ipynb)$/.test(file),
  configFiles: /^(\.?ruff|pyproject)\.toml$/,
  ruleFiles: /^\.?ruff\.toml$/,
  locate(file, context) {
    const rules = context.env.CHECK_RUFF === '0' ? undefined : rulesFor(file, context.project, preset);
    if (!rules) return undefined;
    const program = findTool('ruff', file, context);
    if (!program) throw notInstalled('pip install ruff');
    const launch = { program, cwd: rules.folder, env: toolEnvironment(context) };
    return {
      key: [program, rules],
      start: (signal) =>
        fileByFile(async (source) => {
          const args = [...ARGUMENTS, ...rules.args, '--stdin-filename', source.file];
          const { code, stdout, stderr } = await runTool({ ...launch, args }, source.text, signal);
          if (code !== 0 && (code !== 1 || !stdout)) throw toolFailure(stderr);
          return convert(JSON.parse(stdout || '[]') as RuffDiagnostic[], source);
        }),
    };
  },
});

/** Undefined where Ruff should not run. A preset other than the default was asked for, so it holds beside other tools. */
function rulesFor(file: string, project: string, preset: PythonPreset): { folder: string; args: string[] } | undefined {
  const choice = choiceOf('ruff', file, project);
  const own = choice && argumentsFor(choice.usages, file);
  if (choice && (choice.config || preset === 'faults')) {
    return own && { folder: choice.folder, args: pickOptions(own, RULE_OPTIONS) };
  }
  if (preset === 'faults' && hasChosenTools(file, project)) return undefined;
  // Ruff also finds a config above the repository.
  if (configOf('ruff', foldersAbove(project))) return { folder: project, args: [] };
  const { select, ignore, ignoreInTests } = PRESETS[preset];
  const ignored = [...ignore, ...(TEST_FILES.test(relative(project, file)) ? ignoreInTests : [])];
  return { folder: project, args: [`--select=${select}`, ...ignored.map((rule) => `--ignore=${rule}`)] };
}

function convert(report: RuffDiagnostic[], { file, text }: Source): Diagnostic[] {
  const cells = file.endsWith('.ipynb') ? notebookCells(text) : [linesOf(text)];
  return report.map(({ code, message, url, cell, severity, location: start, end_location: end }) => {
    const lines = cells[(cell ?? 1) - 1] ?? [];
    return {
      range: {
        start: codePointPosition(lines, start.row, start.column),
        end: codePointPosition(lines, end.row, end.column),
      },
      cell: cell ?? undefined,
      severity: severity === 'warning' ? 'warning' : 'error',
      rule: code ?? 'invalid-syntax',
      message,
      url: url ?? undefined,
      kind: kindOf(PYTHON_LINT_CODES, code ?? 'invalid-syntax'),
    };
  });
}
