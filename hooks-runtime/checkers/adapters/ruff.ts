import { relative } from 'node:path';
import { linesOf } from '../../../base/line-map';
import type { Checker, Diagnostic, Source } from '../checker';
import { codePointPosition, notebookCells } from '../source-text';
import { fileByFile } from '../tools/file-by-file';
import { findTool, toolEnvironment } from '../tools/project-tools';
import { configuredFolder } from '../tools/python-config';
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
const RULES_WITHOUT_CONFIG = 'F,E711,E712,UP006,UP007,UP035,UP037,T201,S';
const TEST_FILES = /(^|[\\/])(tests?[\\/]|(test_[^\\/]*|[^\\/]*_test|tests|conftest)\.py$)/;

export const ruff: Checker = {
  name: 'Ruff',
  reads: (file) => /\.(pyi?|ipynb)$/.test(file),
  configFiles: /^(\.?ruff|pyproject)\.toml$/,
  ruleFiles: /^\.?ruff\.toml$/,
  heldRules: /^(F401|F841)$/,
  locate(file, context) {
    if (context.env.CHECK_RUFF === '0') return undefined;
    const program = findTool('ruff', file, context);
    if (!program) throw notInstalled('pip install ruff');
    const configured = configuredFolder(file, ['ruff.toml', '.ruff.toml'], /^\s*\[tool\.ruff\b/m);
    const rules = configured ? [] : [`--select=${RULES_WITHOUT_CONFIG}`];
    const launch = { program, cwd: context.project, env: toolEnvironment(context) };
    return {
      key: [program, rules],
      start: (signal) =>
        fileByFile(async (source) => {
          const asserts = !configured && TEST_FILES.test(relative(context.project, source.file));
          const args = [...ARGUMENTS, ...rules, ...(asserts ? ['--ignore=S101'] : []), '--stdin-filename', source.file];
          const { code, stdout, stderr } = await runTool({ ...launch, args }, source.text, signal);
          if (code !== 0 && (code !== 1 || !stdout)) throw toolFailure(stderr);
          return convert(JSON.parse(stdout || '[]') as RuffDiagnostic[], source);
        }),
    };
  },
};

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
    };
  });
}
