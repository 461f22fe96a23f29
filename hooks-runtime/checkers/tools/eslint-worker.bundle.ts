// Keeps one package's ESLint loaded. It is a process of its own because configs and plugins are arbitrary code.
import { createRequire } from 'node:module';
import type { Diagnostic, Source } from '../checker';
import { positionAt } from '../source-text';
import { scriptLintKind } from './kinds';
import { serveRequests } from './worker';

export interface LintRequest {
  /** Other files whose text has changed. Rules that use types have to see them. */
  others: Source[];
  targets: readonly Source[];
}

interface LintResult {
  messages: {
    ruleId: string | null;
    /** A message with neither this nor a rule is about a directive that nothing needs. */
    fatal?: boolean;
    severity: 1 | 2;
    message: string;
    line?: number;
    column?: number;
    endLine?: number;
    endColumn?: number;
  }[];
}

interface ParserSettings {
  parserOptions?: { project?: unknown; projectService?: unknown };
}

interface Linter {
  isPathIgnored(file: string): Promise<boolean>;
  calculateConfigForFile(file: string): Promise<(ParserSettings & { languageOptions?: ParserSettings }) | undefined>;
  lintText(text: string, options: { filePath: string }): Promise<LintResult[]>;
  getRulesMetaForResults(results: LintResult[]): Record<string, { docs?: { url?: string } } | undefined>;
}

type LinterClass = new (options: { cwd: string }) => Linter;

async function loadLinter(folder: string, configFile: string): Promise<Linter> {
  const api = createRequire(configFile)(folder) as {
    ESLint: LinterClass;
    loadESLint?: (options: { useFlatConfig: boolean }) => Promise<LinterClass>;
  };
  const ESLint = (await api.loadESLint?.({ useFlatConfig: /eslint\.config\.\w+$/.test(configFile) })) ?? api.ESLint;
  return new ESLint({ cwd: process.cwd() });
}

async function usesTypes(linter: Linter, file: string): Promise<boolean> {
  const config = await linter.calculateConfigForFile(file);
  const options = (config?.languageOptions ?? config)?.parserOptions;
  return Boolean(options?.project || options?.projectService);
}

async function lint(linter: Linter, { file, text }: Source): Promise<Diagnostic[]> {
  if (await linter.isPathIgnored(file)) return [];
  const results = await linter.lintText(text, { filePath: file });
  const rules = linter.getRulesMetaForResults(results);
  return results
    .flatMap(({ messages }) => messages)
    .map(({ ruleId, fatal, severity, message, line = 1, column = 1, endLine = line, endColumn = column }) => ({
      range: { start: positionAt(line, column), end: positionAt(endLine, endColumn) },
      severity: severity === 2 ? 'error' : 'warning',
      rule: ruleId ?? 'eslint',
      message,
      url: rules[ruleId ?? '']?.docs?.url,
      kind: !ruleId && !fatal ? 'unused' : scriptLintKind(ruleId ?? 'parse', message),
    }));
}

async function answer(linter: Linter, { others, targets }: LintRequest): Promise<Diagnostic[][]> {
  for (const source of others) if (await usesTypes(linter, source.file)) await lint(linter, source);
  const results: Diagnostic[][] = [];
  for (const target of targets) results.push(await lint(linter, target));
  return results;
}

const [home = '', config = ''] = process.argv.slice(2);
let loaded: Linter | undefined;
void serveRequests({
  lint: async (request: LintRequest) => answer((loaded ??= await loadLinter(home, config)), request),
});
