// How the bundles are cut, so that each process reads only the code that it needs.
import type { BuildOptions, Plugin } from 'esbuild';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { ROOT } from '../../test/support/paths';

export const forAnyTarget = (debug: boolean): BuildOptions => ({
  absWorkingDir: ROOT,
  bundle: true,
  minify: !debug,
  sourcemap: debug,
  metafile: true,
  logLevel: 'warning',
});

export const forNode = (debug: boolean): BuildOptions => ({
  ...forAnyTarget(debug),
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  // jsonc-parser's UMD entry hides its own imports from the bundler.
  mainFields: ['module', 'main'],
  // A real import() would start Node's ES module loader.
  supported: { 'dynamic-import': false },
});

/** A feature's handler runs only in the runtime and its inspector only outside it, so each side drops the other. */
export const without = (filter: RegExp): Plugin => ({
  name: 'without',
  setup: (bundler) => bundler.onLoad({ filter }, () => ({ contents: 'module.exports = {}' })),
});
export const HANDLERS = /features[\\/]([a-z-]+[\\/]handler|[a-z-]+\.bundle)\.ts$/;
export const INSPECTORS = /features[\\/][a-z-]+[\\/]inspect\.ts$/;

/** `name.bundle.ts` becomes `name.cjs`, so that events that don't need it never read it. */
export const separateBundles: Plugin = {
  name: 'separate-bundles',
  setup: (bundler) => {
    bundler.onResolve({ filter: /\.bundle$/ }, ({ path }) => ({
      path: `./${basename(path, '.bundle')}.cjs`,
      external: true,
    }));
  },
};

/** For a bundle that lists the features but runs none, so that it is not taken to need their bundles. */
export const withoutFeatureBundles: Plugin = {
  name: 'without-feature-bundles',
  setup: (bundler) => {
    bundler.onResolve({ filter: /\.bundle$/ }, ({ path, importer }) =>
      basename(importer) === 'feature.ts' ? { path, namespace: 'unused' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {}' }));
  },
};

/** Large libraries that activation and most commands never call. Each is a file of its own, read at its first use. */
export const LAZY_LIBRARIES = [
  'yaml',
  'toml-eslint-parser',
  'unbash',
  '@babel/parser',
  '@lezer/python',
  'ignore',
  'proper-lockfile',
  'diff',
  'picomatch',
  'cross-spawn',
  'which',
];

/** The parsers that the runtime's validator reads only when it meets their language. */
export const SCRIPT_PARSERS = { '@babel/parser': 'javascript-parser', '@lezer/python': 'python-parser' };

/** The runtime's bundles that hold the validator's libraries. Some of them other features have already. */
export const VALIDATOR_LIBRARIES = {
  ...SCRIPT_PARSERS,
  yaml: 'parsers',
  'toml-eslint-parser': 'parsers',
  unbash: 'shell',
};

/** `bundles` gives each library's file, without its extension. */
export const lazyLibraries = (bundles: Record<string, string>): Plugin => ({
  name: 'lazy-libraries',
  setup: (bundler) => {
    bundler.onResolve({ filter: new RegExp(`^(${Object.keys(bundles).join('|')})$`) }, ({ path }) => ({
      path,
      namespace: 'lazy',
    }));
    bundler.onResolve({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, async ({ path }) => {
      const { default: main, ...named } = await import(path);
      return {
        // Some of them are a function with members.
        contents: `let library;
          const load = () => (library ??= require('./${bundles[path]}.cjs'));
          module.exports = (...args) => load()(...args);
          for (const name of ${JSON.stringify(Object.keys({ ...main, ...named }))}) {
            Object.defineProperty(module.exports, name, { get: () => load()[name] });
          }`,
      };
    });
  },
});

/** The runtime's bundles share one copy of the zod functions that they call, and an event that calls none never reads it. */
export function sharedZod(sources: string[]): { plugin: Plugin; entry: string } {
  const names = [...new Set(sources.join().match(/(?<=\bz\s*\.)\w+(?=\()/g))];
  const forward = (name: string): string =>
    `const _${name} = (...args) => zod().${name}(...args); export { _${name} as ${name} };`;
  return {
    entry: `export { ${names.join()} } from 'zod/mini';`,
    plugin: {
      name: 'shared-zod',
      setup: (bundler) => {
        bundler.onResolve({ filter: /^zod\/mini$/ }, ({ path }) => ({ path, namespace: 'zod' }));
        bundler.onResolve({ filter: /./, namespace: 'zod' }, ({ path }) => ({ path, external: true }));
        bundler.onLoad({ filter: /./, namespace: 'zod' }, () => ({
          contents: `let loaded; const zod = () => (loaded ??= require('./zod.cjs'));\n${names.map(forward).join('\n')}`,
        }));
      },
    },
  };
}

/** Each `import * as vscode` would copy the API's hundreds of members. It copies none that are inherited. */
export const inheritedEditorApi: Plugin = {
  name: 'inherited-editor-api',
  setup: (bundler) => {
    bundler.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === 'api' ? { path, external: true } : { path, namespace: 'api' },
    );
    bundler.onLoad({ filter: /./, namespace: 'api' }, () => ({
      contents: "module.exports = Object.create(require('vscode'));",
    }));
  },
};

/** `which` does not declare that importing it has no effect, so a bundle that never calls it would still load it. */
export const unusedWhichDropped: Plugin = {
  name: 'unused-which-dropped',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^which$/, namespace: 'file' }, ({ path, importer }) => ({
      path: createRequire(importer).resolve(path),
      sideEffects: false,
    })),
};
