// Keeps one package's ESLint loaded. It is a process of its own because configs and plugins are arbitrary code.
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import type { Diagnostic, Source } from '../checker';
import { positionAt } from '../source-text';
import { scriptLintKind } from './kinds';
import { serveRequests } from './worker';

export interface LintSetup {
  /** ESLint's package. */
  home: string;
  config: string;
  /** The project's command names the config, which ESLint would not find. */
  isNamed: boolean;
  /** Under an .eslintrc, those of the files that are linted without the config asking for it. */
  extensions: string[];
}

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
  parser?: unknown;
  parserOptions?: { project?: unknown; projectService?: unknown };
}

interface Linter {
  isPathIgnored(file: string): Promise<boolean>;
  calculateConfigForFile(file: string): Promise<(ParserSettings & { languageOptions?: ParserSettings }) | undefined>;
  lintText(text: string, options: { filePath: string }): Promise<LintResult[]>;
  getRulesMetaForResults(results: LintResult[]): Record<string, { docs?: { url?: string } } | undefined>;
}

type LinterClass = new (options: { cwd: string; overrideConfigFile?: string }) => Linter;

async function loadLinter({ home, config, isNamed }: LintSetup): Promise<Linter> {
  const api = createRequire(config)(home) as {
    ESLint: LinterClass;
    loadESLint?: (options: { useFlatConfig?: boolean }) => Promise<LinterClass>;
  };
  // The name of any other config says nothing, and ESLint goes by its version.
  const isFlat = /eslint\.config\.\w+$/.test(config);
  const useFlatConfig = isFlat || (isNamed && /(?<!eslintrc)\.[cm]?[jt]s$/.test(config) ? undefined : false);
  const ESLint = (await api.loadESLint?.({ useFlatConfig })) ?? api.ESLint;
  return new ESLint({ cwd: process.cwd(), ...(isNamed && { overrideConfigFile: config }) });
}

/** Under an .eslintrc, ESLint takes any file that it is handed, though in a folder it passes over those of other kinds. */
async function isPassedOver(linter: Linter, file: string): Promise<boolean> {
  if (await linter.isPathIgnored(file)) return true;
  if (setup.extensions.includes(extname(file).slice(1))) return false;
  const config = await linter.calculateConfigForFile(file);
  if (config?.languageOptions || config?.parser) return false;
  return JSON.stringify(config) === JSON.stringify(await linter.calculateConfigForFile(`${file}.other`));
}

async function usesTypes(linter: Linter, file: string): Promise<boolean> {
  const config = await linter.calculateConfigForFile(file);
  const options = (config?.languageOptions ?? config)?.parserOptions;
  return Boolean(options?.project || options?.projectService);
}

async function lint(linter: Linter, { file, text }: Source): Promise<Diagnostic[]> {
  if (await isPassedOver(linter, file)) return [];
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

const setup = JSON.parse(process.argv[2] ?? '') as LintSetup;
let loaded: Linter | undefined;
void serveRequests({
  lint: async (request: LintRequest) => answer((loaded ??= await loadLinter(setup)), request),
});
