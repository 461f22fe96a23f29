// Bundles the extension, the command line, the webviews and the hook runtime into dist/.
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';

const root = join(__dirname, '..');
const dist = join(root, 'dist');

const filesIn = (folder: string, pattern: RegExp): string[] =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, file));

/** A feature's `handler` runs only in the runtime and its `inspect` only outside it, so each side drops the other. */
const withoutFeaturePart = (part: 'handler' | 'inspect'): Plugin => ({
  name: `without-feature-${part}`,
  setup: (bundler) => {
    bundler.onLoad({ filter: new RegExp(`features[\\\\/][a-z-]+[\\\\/]${part}\\.ts$`) }, () => ({ contents: '' }));
  },
});

/** `name.bundle.ts` becomes `name.cjs`, so that events that don't need it never read it. */
const separateBundles: Plugin = {
  name: 'separate-bundles',
  setup: (bundler) => {
    bundler.onResolve({ filter: /\.bundle$/ }, ({ path }) => ({
      path: `./${basename(path, '.bundle')}.cjs`,
      external: true,
    }));
  },
};

const common: BuildOptions = { absWorkingDir: root, bundle: true, minify: true, metafile: true, logLevel: 'warning' };
const forNode: BuildOptions = {
  ...common,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  // jsonc-parser's UMD entry hides its own imports from the bundler.
  mainFields: ['module', 'main'],
  // A real import() would start Node's ES module loader.
  supported: { 'dynamic-import': false },
};

const targets: BuildOptions[] = [
  {
    ...forNode,
    entryPoints: { extension: 'src/extension.ts', cli: 'src/cli/main.ts' },
    outdir: dist,
    external: ['vscode'],
    plugins: [withoutFeaturePart('handler')],
  },
  {
    ...forNode,
    entryPoints: [
      { in: 'hooks-runtime/main.ts', out: 'hookwright' },
      ...filesIn('hooks-runtime', /\.bundle\.ts$/).map((file) => ({ in: file, out: basename(file, '.bundle.ts') })),
    ],
    outdir: join(dist, 'runtime'),
    plugins: [withoutFeaturePart('inspect'), separateBundles],
  },
  {
    ...common,
    entryPoints: filesIn('src/webview', /[\\/]main\.ts$/).map((file) => ({
      in: file,
      out: basename(join(file, '..')),
    })),
    outdir: join(dist, 'webview'),
    format: 'iife',
    loader: { '.ttf': 'file' },
  },
];

async function main(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  await Promise.all(targets.map((target) => build(target)));
}

void main();
