import { existsSync, realpathSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import type { Checker, Diagnostic } from '../checker';
import { SCRIPT_FILES } from '../source-text';
import { LanguageServer, type ServerDiagnostic } from '../tools/language-server';
import { findPackage, findTool, nearestFile, toolEnvironment, type ToolContext } from '../tools/project-tools';
import { nodeLaunch } from '../tools/run-tool';
import { Tsserver } from '../tools/tsserver';
import { notApproved, notInstalled } from '../tools/unavailable';

/** Either server would otherwise download type packages. */
const TSSERVER_ARGUMENTS = ['--disableAutomaticTypingAcquisition', '--suppressDiagnosticEvents'];
const NO_DOWNLOADS = {
  disableAutomaticTypeAcquisition: true,
  tsserver: { automaticTypeAcquisition: { enabled: false } },
};

export const typescript: Checker = {
  name: 'TypeScript',
  reads: (file) => SCRIPT_FILES.test(file),
  configFiles: /^([jt]sconfig.*\.json|package\.json|node_modules)$/,
  ruleFiles: /^[jt]sconfig.*\.json$/,
  followsImports: true,
  heldRules: /^TS(6133|6138|6192|6196|6198|6199)$/,
  locate(file, context) {
    const isJavaScript = extname(file).includes('j');
    if (isJavaScript && !nearestFile(file, context.project, ['tsconfig.json', 'jsconfig.json'])) return undefined;
    const home = findTypeScript(file, context);
    if (!home)
      throw findPackage('typescript', file) ? notApproved() : notInstalled('npm install --save-dev typescript');
    const env = toolEnvironment(context);
    const tsserver = join(home, 'lib', 'tsserver.js');
    return {
      key: [home],
      start: (signal) =>
        existsSync(tsserver)
          ? new Tsserver(nodeLaunch(tsserver, TSSERVER_ARGUMENTS, home, env), signal)
          : new LanguageServer(
              {
                launch: nodeLaunch(join(home, 'bin', 'tsc'), ['--lsp', '--stdio'], home, env),
                root: context.project,
                settings: { 'js/ts': NO_DOWNLOADS, typescript: NO_DOWNLOADS, javascript: NO_DOWNLOADS },
                languageOf,
                convert,
              },
              signal,
            ),
    };
  },
};

function findTypeScript(file: string, context: ToolContext): string | undefined {
  const own = context.trusted ? findPackage('typescript', file) : undefined;
  const program = own ? undefined : findTool('tsc', file, context);
  if (!program) return own;
  // npm links a global program into its package, except on Windows, where a script stands beside node_modules.
  return [dirname(dirname(realpathSync(program))), join(dirname(program), 'node_modules', 'typescript')].find((home) =>
    existsSync(join(home, 'lib', 'tsc.js')),
  );
}

function languageOf(file: string): string | undefined {
  if (!SCRIPT_FILES.test(file)) return undefined;
  return (extname(file).includes('j') ? 'javascript' : 'typescript') + (file.endsWith('x') ? 'react' : '');
}

/** The server sends style errors, such as an unused name, as warnings; `tsc` fails on them. */
function convert({ range, severity = 1, code, message }: ServerDiagnostic): Diagnostic | undefined {
  return severity <= 2 ? { range, severity: 'error', rule: `TS${code}`, message } : undefined;
}
