// Bundles the extension, the command line, the webviews and the hook runtime into dist/.
import { build, type BuildOptions } from 'esbuild';
import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  forAnyTarget,
  forNode,
  HANDLERS,
  inheritedEditorApi,
  LAZY_LIBRARIES,
  lazyLibraries,
  without,
} from './support/bundling';
import { thirdPartyNotices } from './support/notices';
import { buildRuntime } from './support/runtime-build';

const root = join(__dirname, '..');
const dist = join(root, 'dist');

const filesIn = (folder: string, pattern: RegExp): string[] =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, file));

const debug = process.argv.includes('--debug');

const targets: BuildOptions[] = [
  {
    ...forNode(debug),
    entryPoints: { extension: 'src/extension.ts', areas: 'src/editor/areas.ts', cli: 'src/cli/main.ts' },
    outdir: dist,
    plugins: [
      without(HANDLERS),
      lazyLibraries(Object.fromEntries(LAZY_LIBRARIES.map((name) => [name, `lib/${name}`]))),
      inheritedEditorApi,
    ],
  },
  {
    ...forNode(debug),
    entryPoints: LAZY_LIBRARIES.map((name) => ({ in: name, out: name })),
    outdir: join(dist, 'lib'),
  },
  {
    ...forAnyTarget(debug),
    entryPoints: filesIn('src/webview', /[\\/]main\.ts$/).map((file) => ({
      in: file,
      out: basename(join(file, '..')),
    })),
    outdir: join(dist, 'webview'),
    format: 'iife',
    loader: { '.ttf': 'file' },
  },
];

/** The commit's time, so that an old commit does not become the newer build by being built again. */
function sourceTime(): string {
  const git = (...args: string[]): string =>
    spawnSync('git', args, { cwd: root, encoding: 'utf8' }).stdout?.trim() ?? '';
  const committed = git('status', '--porcelain') === '' && Number(git('log', '-1', '--format=%ct', '--', '.'));
  return new Date(committed ? committed * 1000 : Date.now()).toISOString();
}

async function main(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  const [ofRuntime, ...results] = await Promise.all([
    buildRuntime(join(dist, 'runtime'), { time: sourceTime(), debug }),
    ...targets.map((target) => build(target)),
  ]);
  const metafiles = [...ofRuntime, ...results.map(({ metafile }) => metafile)];
  writeFileSync(join(dist, 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(metafiles));
}

void main();
