import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join } from 'node:path';
import { isInside } from '../../../base/paths';
import type { Checker, Diagnostic } from '../checker';
import { readableSource, SCRIPT_FILES, SCRIPT_IMPORT } from '../source-text';
import type { LintRequest } from '../tools/eslint-worker.bundle';
import { JsonPeer } from '../tools/json-peer';
import { OpenDocuments } from '../tools/open-documents';
import { findPackage, findTool, nearestFile, toolEnvironment } from '../tools/project-tools';
import { nodeLaunch } from '../tools/run-tool';
import { notApproved, notInstalled } from '../tools/unavailable';

const CONFIG_NAMES = [
  ...['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((extension) => `eslint.config.${extension}`),
  ...['.js', '.cjs', '.yaml', '.yml', '.json', ''].map((extension) => `.eslintrc${extension}`),
];

export const eslint: Checker = {
  name: 'ESLint',
  reads: (file) => SCRIPT_FILES.test(file) || /\.(vue|svelte|astro)$/.test(file),
  configFiles: /eslint|^(tsconfig.*\.json|package\.json|node_modules)$/,
  ruleFiles: /^(eslint\.config\.|\.eslintrc)/,
  heldRules: /no-unused-(vars|imports)$/,
  locate(file, context) {
    const config = nearestFile(file, context.project, CONFIG_NAMES);
    if (!config) return undefined;
    if (!context.trusted) throw notApproved();
    const program = findTool('eslint', file, context);
    const home = findPackage('eslint', config) ?? (program && dirname(dirname(realpathSync(program))));
    if (!home) throw notInstalled('npm install --save-dev eslint');
    const root = dirname(config);
    const launch = nodeLaunch(join(__dirname, 'eslint-worker.cjs'), [home, config], root, toolEnvironment(context));
    return {
      key: [home, config],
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
