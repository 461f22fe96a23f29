import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Checker, Diagnostic } from '../checker';
import { LanguageServer, type ServerDiagnostic } from '../tools/language-server';
import { findTool, nearestFile, pythonEnvironment, toolEnvironment, type ToolContext } from '../tools/project-tools';
import { configuredFolder, sitePackages } from '../tools/python-config';
import { nodeLaunch, type Launch } from '../tools/run-tool';
import { notInstalled } from '../tools/unavailable';

const PYTHON_FILES = /\.pyi?$/;
const PACKAGE_MARKERS = ['pyproject.toml', 'setup.py', 'setup.cfg', '.venv', 'venv'];

export const pyright: Checker = {
  name: 'Pyright',
  reads: (file) => PYTHON_FILES.test(file),
  configFiles: /^(pyrightconfig.*\.json|pyproject\.toml|pyvenv\.cfg|site-packages)$/,
  ruleFiles: /^pyrightconfig\.json$/,
  followsImports: true,
  heldRules: /^reportUnused(Import|Variable|Function|Class)$/,
  locate(file, context) {
    if (context.env.CHECK_PYRIGHT === '0') return undefined;
    const launch = findServer(file, context);
    if (!launch) throw notInstalled('npm install --global pyright');
    const configured = configuredFolder(file, ['pyrightconfig.json'], /^\s*\[tool\.(based)?pyright\b/m);
    const marker = nearestFile(file, context.project, PACKAGE_MARKERS);
    const root = configured ?? (marker ? dirname(marker) : context.project);
    const settings = settingsFor(file, context, configured !== undefined);
    return {
      key: [launch.program, launch.args, root, settings],
      start: (signal) =>
        new LanguageServer(
          {
            launch,
            root,
            settings,
            languageOf: (path) => (PYTHON_FILES.test(path) ? 'python' : undefined),
            convert: (diagnostic) => convert(diagnostic, configured !== undefined),
          },
          signal,
        ),
    };
  },
};

function findServer(file: string, context: ToolContext): Launch | undefined {
  const wantsBased = configuredFolder(file, [], /^\s*\[tool\.basedpyright\b/m);
  const names = wantsBased ? ['basedpyright', 'pyright'] : ['pyright', 'basedpyright'];
  const commands = names.flatMap((name) => [`${name}-langserver`, name]);
  // The project's own copy of either comes before one on PATH.
  const withoutPath = { ...context, env: { ...context.env, PATH: '' } };
  const env = toolEnvironment(context);
  for (const where of [withoutPath, context]) {
    for (const command of commands) {
      const program = findTool(command, file, where);
      const script = program && serverScript(program, command.replace('-langserver', ''));
      if (script) return nodeLaunch(script, ['--stdio'], dirname(script), env);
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
  };
}
