import { dirname } from 'node:path';
import type { Checker } from '../checker';
import { manifestWith } from '../project/npm-packages';
import { bytePosition, SCRIPT_FILES } from '../source-text';
import { fromDisk } from '../tools/file-by-file';
import { scriptLintKind } from '../tools/kinds';
import { findTool, nearestFile, repositoryRoot, toolEnvironment } from '../project/project-tools';
import { scriptLinterUsages } from '../project/tasks';
import { argumentsFor } from '../project/usage';
import { runTool, toolFailure } from '../tools/run-tool';
import { notApproved, notInstalled } from '../tools/unavailable';

interface OxlintDiagnostic {
  code?: string;
  message: string;
  severity: string;
  url?: string;
  labels: { span: { offset: number; length: number } }[];
}

const CONFIG_NAMES = ['.oxlintrc.json', '.oxlintrc.jsonc', 'oxlint.config.ts', 'oxlint.config.mts'];

export const oxlint: Checker = {
  name: 'oxlint',
  reads: (file) => SCRIPT_FILES.test(file),
  configFiles: /oxlint/,
  ruleFiles: /^(\.oxlintrc|oxlint\.config)\./,
  locate(file, context) {
    // It needs no config, so depending on it counts as using it.
    const sign = nearestFile(file, context.project, CONFIG_NAMES) ?? manifestWith('oxlint', file, context.project);
    if (!sign || !argumentsFor(scriptLinterUsages('oxlint', file, context.project), file)) return undefined;
    if (!context.trusted) throw notApproved();
    const program = findTool('oxlint', file, context);
    if (!program) throw notInstalled('npm install --save-dev oxlint');
    const launch = { program, cwd: dirname(sign), env: toolEnvironment(context) };
    return {
      key: [program, sign],
      start: (signal) =>
        fromDisk(repositoryRoot(context.project), async ({ file: path, text }, place) => {
          const { stdout, stderr } = await runTool(
            { ...launch, cwd: place(launch.cwd), args: ['--format=json', path] },
            '',
            signal,
          );
          // A note precedes the report when the file is ignored.
          const report = stdout.search(/^\{\s*"diagnostics"/m);
          if (report < 0) throw toolFailure(stdout + stderr);
          const { diagnostics } = JSON.parse(stdout.slice(report)) as { diagnostics: OxlintDiagnostic[] };
          return diagnostics.map(({ code = 'oxlint', message, severity, url, labels }) => {
            const { offset = 0, length = 0 } = labels[0]?.span ?? {};
            const range = { start: bytePosition(text, offset), end: bytePosition(text, offset + length) };
            const kind = scriptLintKind(code, message);
            return { range, severity: severity === 'error' ? 'error' : 'warning', rule: code, message, url, kind };
          });
        }),
    };
  },
};
