import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { isInside } from '../../../base/paths';
import type { Checker, Diagnostic } from '../checker';
import { readJson, valueAt } from '../project/config-files';
import { readableSource, SCRIPT_FILES, SCRIPT_IMPORT } from '../source-text';
import type { LintRequest, LintSetup } from '../tools/eslint-worker.bundle';
import { JsonPeer } from '../tools/json-peer';
import { OpenDocuments } from '../tools/open-documents';
import { findPackage, findTool, packageFolders, toolEnvironment, type ToolContext } from '../project/project-tools';
import { scriptLinterUsages } from '../project/tasks';
import { optionValues, type Usage } from '../project/usage';
import { nodeLaunch } from '../tools/run-tool';
import { notApproved, notInstalled } from '../tools/unavailable';

const FLAT_CONFIGS = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((extension) => `eslint.config.${extension}`);
const LEGACY_CONFIGS = ['.js', '.cjs', '.yaml', '.yml', '.json', ''].map((extension) => `.eslintrc${extension}`);

export const eslint: Checker = {
  name: 'ESLint',
  reads: (file) => SCRIPT_FILES.test(file) || /\.(vue|svelte|astro)$/.test(file),
  configFiles: /eslint|^(tsconfig.*\.json|package\.json|node_modules)$/,
  ruleFiles: /^(eslint\.config\.|\.eslintrc)/,
  locate(file, context) {
    const usages = scriptLinterUsages('eslint', file, context.project);
    const usage = usages.find((one) => one.covers(file));
    const named = usage && namedConfig(usage);
    const { config, root } = named ?? discover(file, context) ?? {};
    if (!config || !root || (usages.length > 0 && !usage)) return undefined;
    if (!context.trusted) throw notApproved();
    const program = findTool('eslint', file, context);
    const home = findPackage('eslint', config) ?? (program && dirname(dirname(realpathSync(program))));
    if (!home) throw notInstalled('npm install --save-dev eslint');
    const setup: LintSetup = { home, config, isNamed: named !== undefined, extensions: extensionsOf(usages) };
    const launch = nodeLaunch(
      join(__dirname, 'eslint-worker.cjs'),
      [JSON.stringify(setup)],
      root,
      toolEnvironment(context),
    );
    return {
      key: [setup, root],
      start(signal) {
        const worker = new JsonPeer(launch, signal);
        const documents = new OpenDocuments();
        const loaded = ownImports(config);
        let outdated = false;
        return {
          filesChanged(events) {
            outdated ||= events.some((event) => loaded.has(event.file));
            for (const { file: changed } of events) {
              if (eslint.reads(changed) && isInside(root, changed)) documents.markOutdated(changed);
            }
          },
          check(targets, overlay) {
            // Node cannot load a module anew, and a checker that fails is started again.
            if (outdated) throw new Error('its config has changed');
            const { open, change } = documents.update(targets, overlay);
            const others = [...open, ...change].filter(
              (source) => source.file !== targets[0]?.file && isInside(root, source.file),
            );
            return worker.request<Diagnostic[][]>('lint', { others, targets } satisfies LintRequest);
          },
        };
      },
    };
  },
};

function namedConfig({ args, folder }: Usage): { config: string; root: string } | undefined {
  const paths = ['-c', '--config'].flatMap((name) => optionValues(args, name)).map((path) => resolve(folder, path));
  const config = paths.find((path) => existsSync(path));
  return config ? { config, root: folder } : undefined;
}

/** Those that the project's commands name with `--ext` or a glob. */
function extensionsOf(usages: Usage[]): string[] {
  if (usages.length === 0) return ['js', 'jsx', 'cjs'];
  const words = usages.flatMap(({ args }) => [
    ...optionValues(args, '--ext'),
    ...args.filter((word) => word.includes('*')),
  ]);
  return ['js', ...(words.join().match(/\w+/g) ?? [])];
}

/** The config that ESLint would use for a file, and the folder in which the project would start it. */
function discover(file: string, { project, env }: ToolContext): { config: string; root: string } | undefined {
  const folders = packageFolders(file, project);
  const filesIn = (folder: string, names: string[]): string[] =>
    names.map((name) => join(folder, name)).filter((path) => existsSync(path));
  const manifestsWith = (folder: string, key: string): string[] =>
    filesIn(folder, ['package.json']).filter((manifest) => valueAt(readJson(manifest), key));
  const isPackage = (folder: string): boolean => existsSync(join(folder, 'package.json'));

  // A flat config anywhere above turns off every .eslintrc. Before version 10, it is sought from where ESLint starts.
  const flat =
    env.ESLINT_USE_FLAT_CONFIG === 'false' ? [] : folders.flatMap((above) => filesIn(above, FLAT_CONFIGS).slice(0, 1));
  const home = findPackage('eslint', file);
  const seeksFromFile = home && parseInt(String(valueAt(readJson(join(home, 'package.json')), 'version'))) >= 10;
  const config = flat.find((path) => seeksFromFile || isPackage(dirname(path))) ?? flat[0];
  if (config) return { config, root: dirname(config) };

  // These cascade, and ESLint finds them by itself. It reads its ignore list only from the folder where it starts.
  const legacy = folders.flatMap((above) => [
    ...filesIn(above, LEGACY_CONFIGS),
    ...manifestsWith(above, 'eslintConfig'),
  ]);
  const ignores = folders.flatMap((above) => [
    ...filesIn(above, ['.eslintignore']),
    ...manifestsWith(above, 'eslintIgnore'),
  ]);
  const own = legacy.find((path) => isPackage(dirname(path))) ?? legacy.at(-1);
  return own ? { config: own, root: dirname(ignores[0] ?? own) } : undefined;
}

/** A config and the project's files that it loads, such as a shared config or a local rule. */
function ownImports(config: string): Set<string> {
  const files = new Set([config]);
  for (const file of files) {
    for (const [, specifier = ''] of (readableSource(file) ?? '').matchAll(SCRIPT_IMPORT)) {
      try {
        const path = createRequire(file).resolve(specifier);
        if (isAbsolute(path) && !/[\\/]node_modules[\\/]/.test(path)) files.add(path);
      } catch {
        // ESLint itself reports an import that is missing.
      }
    }
  }
  return files;
}
