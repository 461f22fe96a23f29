import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { asText } from '../../../base/json';
import type { Checker, Diagnostic } from '../checker';
import { readJson, readToml, textsIn, valueAt } from '../project/config-files';
import { choiceOf, dependsOn, hasChosenTools, PYTHON_FILES, type Choice } from '../project/python-tools';
import { isListed } from '../project/scope';
import { argumentsFor, pathsAmong } from '../project/usage';
import { kindOf, type Kinds } from '../tools/kinds';
import { withImporters } from '../tools/importers';
import { LanguageServer, type ServerDiagnostic } from '../tools/language-server';
import { findTool, nearestFile, pythonEnvironment, toolEnvironment, type ToolContext } from '../project/project-tools';
import { sitePackages } from '../tools/python-config';
import { nodeLaunch, type Launch } from '../tools/run-tool';
import { notInstalled } from '../tools/unavailable';
import { NEUTRAL_FOLDER } from '../../../base/processes';

const DEFAULT_EXCLUDE = ['**/node_modules', '**/__pycache__', '**/.*'];
const MAX_EXTENDS = 10;
const KINDS: Kinds = {
  // Only the parser's errors have no rule.
  syntax: /^pyright /,
  unused: /^reportUnused(Import|Variable|Function|Class) /,
  duplicate: /^report(Redeclaration|DuplicateImport|ConstantRedefinition) /,
  unresolved:
    /^report(Undefined|Unbound|MissingImports|MissingModule|Call|UnsupportedDunderAll|Unknown|Abstract)|^reportAttributeAccessIssue (?!Cannot assign.*\n.*not assignable)/,
  type: /^report(Argument|Assignment|Return)Type|^report(Operator|Index|AttributeAccess)Issue|^reportOptional/,
};
const PACKAGE_MARKERS = ['pyproject.toml', 'setup.py', 'setup.cfg', '.venv', 'venv'];

export const pyright: Checker = {
  name: 'Pyright',
  reads: (file) => PYTHON_FILES.test(file),
  configFiles: /^(pyrightconfig.*\.json|pyproject\.toml|pyvenv\.cfg|site-packages)$/,
  ruleFiles: /^pyrightconfig\.json$/,
  locate(file, context) {
    const { project, env } = context;
    if (env.CHECK_PYRIGHT === '0') return undefined;
    const choice = choiceOf('pyright', file, project);
    if (choice ? !isInScope(file, choice) : hasChosenTools(file, project)) return undefined;
    const launch = findServer(file, context, choice);
    if (!launch) throw notInstalled('npm install --global pyright');
    const marker = nearestFile(file, project, PACKAGE_MARKERS);
    const root = choice?.folder ?? (marker ? dirname(marker) : project);
    const settings = settingsFor(file, context, choice !== undefined);
    return {
      key: [launch.program, launch.args, root, settings],
      start: (signal, files) =>
        withImporters(
          new LanguageServer(
            {
              launch,
              root,
              settings,
              reads: (path) => PYTHON_FILES.test(path),
              convert: (diagnostic) => convert(diagnostic, choice !== undefined),
            },
            signal,
          ),
          { project, files, reads: (path) => pyright.reads(path) },
        ),
    };
  },
};

/** The server checks any file that is opened, but the command only those that its arguments or its config name. */
function isInScope(file: string, choice: Choice): boolean {
  const args = argumentsFor(choice.usages, file);
  const include = args && pathsAmong(args, choice.folder).length === 0 && globsOf('include', choice.config);
  const exclude = globsOf('exclude', choice.config);
  if (!args || (include && !isListed(file, include, choice.folder))) return false;
  return !isListed(file, exclude ?? DEFAULT_EXCLUDE, choice.folder);
}

/** A list of paths from a config, or from one that it extends. */
function globsOf(key: string, config: string | undefined, depth = 0): string[] | undefined {
  if (!config || depth > MAX_EXTENDS) return undefined;
  const tables = valueAt(config.endsWith('.toml') && readToml(config), 'tool');
  const options = valueAt(tables, 'basedpyright') ?? valueAt(tables, 'pyright') ?? readJson(config);
  const globs = textsIn(valueAt(options, key));
  if (globs.length > 0) return globs.map((glob) => resolve(dirname(config), glob));
  const base = asText(valueAt(options, 'extends'));
  return globsOf(key, base && resolve(dirname(config), base), depth + 1);
}

function findServer(file: string, context: ToolContext, choice: Choice | undefined): Launch | undefined {
  const wantsBased =
    choice &&
    (valueAt(readToml(join(choice.folder, 'pyproject.toml')), 'tool', 'basedpyright') ||
      dependsOn(choice.folder, 'basedpyright'));
  const names = wantsBased ? ['basedpyright', 'pyright'] : ['pyright', 'basedpyright'];
  const commands = names.flatMap((name) => [`${name}-langserver`, name]);
  // The project's own copy of either comes before one on PATH.
  const withoutPath = { ...context, env: { ...context.env, PATH: '' } };
  const env = toolEnvironment(context);
  for (const where of [withoutPath, context]) {
    for (const command of commands) {
      const program = findTool(command, file, where);
      const script = program && serverScript(program, command.replace('-langserver', ''));
      if (script) return nodeLaunch(script, ['--stdio'], NEUTRAL_FOLDER, env);
      if (program && command.endsWith('-langserver')) return { program, args: ['--stdio'], cwd: dirname(program), env };
    }
  }
  return undefined;
}

/** The server behind an npm or PyPI launcher. PyPI's is best avoided: it may download Node, or a newer Pyright. */
function serverScript(program: string, name: string): string | undefined {
  const folder = dirname(realpathSync(program));
  const packages = sitePackages(dirname(folder)).flatMap((site) => [join(site, name, 'dist'), join(site, name)]);
  return [folder, ...packages].map((home) => join(home, 'langserver.index.js')).find((script) => existsSync(script));
}

function settingsFor(file: string, context: ToolContext, configured: boolean): Record<string, unknown> {
  const environment = pythonEnvironment(file, context);
  const analysis = {
    autoSearchPaths: true,
    typeCheckingMode: configured ? undefined : 'basic',
    // An untrusted project's interpreter may not run, but its packages can be read.
    extraPaths: environment && !context.trusted ? sitePackages(environment) : undefined,
  };
  const pythonPath = findTool(environment && context.trusted ? 'python' : 'python3', file, context);
  return {
    python: { pythonPath, analysis },
    'python.analysis': analysis,
    basedpyright: { analysis },
    'basedpyright.analysis': analysis,
  };
}

function convert(diagnostic: ServerDiagnostic, withWarnings: boolean): Diagnostic | undefined {
  const { range, severity, code, codeDescription, message } = diagnostic;
  if (severity !== 1 && !(severity === 2 && withWarnings)) return undefined;
  return {
    range,
    severity: severity === 1 ? 'error' : 'warning',
    rule: String(code ?? 'pyright'),
    message,
    url: codeDescription?.href,
    kind: kindOf(KINDS, `${code ?? 'pyright'} ${message}`),
  };
}
