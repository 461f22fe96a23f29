import { existsSync, realpathSync } from 'node:fs';
import { dirname, extname, join, relative, resolve } from 'node:path';
import { UserError } from '../../../base/errors';
import type { Checker } from '../checker';
import { readJson, textsIn, valueAt } from '../project/config-files';
import { SCRIPT_FILES } from '../source-text';
import { withImporters } from '../tools/importers';
import { findPackage, findTool, nearestFile, toolEnvironment, type ToolContext } from '../project/project-tools';
import { nodeLaunch } from '../tools/run-tool';
import { notApproved, notInstalled } from '../tools/unavailable';
import { CompilerWorker } from '../typescript/compiler-worker';
import { CONFIG_NAMES } from '../typescript/configs';
import { NativeServer } from '../typescript/native-server';
import { isDeno } from './other-compilers';
import { NEUTRAL_FOLDER } from '../../../base/processes';

export const typescript: Checker = {
  name: 'TypeScript',
  reads: (file) => SCRIPT_FILES.test(file),
  dependsOn: (file) => file.endsWith('.json'),
  configFiles: /^([jt]sconfig.*\.json|package\.json|node_modules)$/,
  ruleFiles: /^[jt]sconfig.*\.json$/,
  locate(file, context) {
    const { project } = context;
    const needsConfig = extname(file).includes('j');
    const config = nearestFile(file, project, CONFIG_NAMES);
    if ((needsConfig && !config) || isDeno(file, project)) return undefined;
    const home = findTypeScript(file, context);
    if (!home)
      throw findPackage('typescript', file) ? notApproved() : notInstalled('npm install --save-dev typescript');
    const base = config && missingBase(config);
    if (base) throw new UserError(`${relative(project, config)} extends ${base}, which is missing. Generate it first.`);
    const env = toolEnvironment(context);
    const worker = nodeLaunch(join(__dirname, 'typescript-worker.cjs'), [home, project], NEUTRAL_FOLDER, env);
    const server = nodeLaunch(join(home, 'bin', 'tsc'), ['--lsp', '--stdio'], NEUTRAL_FOLDER, env);
    return {
      key: [home],
      start: (signal, files) =>
        existsSync(join(home, 'lib', 'tsserver.js'))
          ? new CompilerWorker(worker, files, signal)
          : withImporters(new NativeServer(server, project, signal), {
              project,
              files,
              reads: (path) => typescript.reads(path),
            }),
    };
  },
};

/** SvelteKit and Nuxt generate theirs. Until then, every import through one of their aliases would be an error. */
function missingBase(config: string): string | undefined {
  const isThere = (base: string): boolean =>
    ['', '.json'].some((end) => existsSync(resolve(dirname(config), base + end)));
  return textsIn(valueAt(readJson(config), 'extends')).find((base) => base.startsWith('.') && !isThere(base));
}

function findTypeScript(file: string, context: ToolContext): string | undefined {
  const own = context.trusted ? findPackage('typescript', file) : undefined;
  const program = own ? undefined : findTool('tsc', file, context);
  if (!program) return own;
  // npm links a global program into its package, except on Windows, where a script stands beside node_modules.
  return [dirname(dirname(realpathSync(program))), join(dirname(program), 'node_modules', 'typescript')].find((home) =>
    existsSync(join(home, 'lib', 'tsc.js')),
  );
}
