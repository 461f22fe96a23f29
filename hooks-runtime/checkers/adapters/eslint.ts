import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isInside } from '../../contract/places';
import type { Checker, Diagnostic } from '../checker';
import { SCRIPT_FILES } from '../source-text';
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
        return {
          filesChanged(events) {
            for (const { file: changed } of events) {
              if (eslint.reads(changed) && isInside(root, changed)) documents.markOutdated(changed);
            }
          },
          check(targets, overlay) {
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
