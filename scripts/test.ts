// Usage: npm test -- [SUITE | FOLDER | FILE]... [--grep TEXT] [--jobs N]
import Mocha from 'mocha';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import mochaDefaults from '../.mocharc.json';
import { isInside } from '../base/paths';
import { built, packaged } from '../test/support/built';
import { canUseDesktop } from '../test/support/editor/desktop';
import { CORPUS, ROOT } from '../test/support/paths';
import { select } from './support/modules';
import { runScript } from './support/script';
import { setUp, type Need } from './support/set-up';

/** The folders of test/ and what each needs. The slowest come first, so that no core waits long at the end. */
const SUITES = {
  editor: ['hosts', 'ruff', 'code-server', 'chromium'],
  'extension-host': canUseDesktop() ? [] : ['code-server', 'chromium'],
  package: ['actionlint'],
  windows: ['hosts', 'wine', 'powershell'],
  hosts: ['hosts', 'ruff', 'pytest'],
  corpus: ['hosts'],
  // Only the folders that start no checker run on Windows.
  unit:
    process.platform === 'win32'
      ? ['hosts']
      : ['hosts', 'ruff', 'mypy', 'go', 'rust', 'shellcheck', 'pytest', 'git-lfs'],
} satisfies Record<string, Need[]>;
type Suite = keyof typeof SUITES;

/** One installs from the npm registry, and the other takes Wine. */
const BY_NAME_ONLY: Suite[] = ['package', 'windows'];

const folderOf = (suite: Suite) => join(ROOT, 'test', suite);

function testsAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.test.ts'))
    .sort()
    .map((file) => join(path, file));
}

function filesOf(suite: Suite): string[] {
  if (suite !== 'corpus' || existsSync(CORPUS)) return testsAt(folderOf(suite));
  console.log(`The corpus suite does not run: there is no corpus at ${CORPUS}.`);
  return [];
}

function chosenFiles(names: string[]): string[] {
  const suites = Object.keys(SUITES) as Suite[];
  if (names.length === 0) return suites.filter((suite) => !BY_NAME_ONLY.includes(suite)).flatMap(filesOf);
  // A suite's name comes first: "hosts" is also a folder of the source.
  const isPath = (name: string) => !(name in SUITES) && existsSync(name);
  return names.flatMap((name) => (isPath(name) ? testsAt(resolve(name)) : select(suites, [name]).flatMap(filesOf)));
}

runScript(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { grep: { type: 'string' }, jobs: { type: 'string' } },
  });
  const files = chosenFiles(positionals);
  const suites = (Object.keys(SUITES) as Suite[]).filter((suite) =>
    files.some((file) => isInside(folderOf(suite), file)),
  );
  setUp(suites.flatMap((suite): Need[] => SUITES[suite]));
  // Now, once: the workers would otherwise race to do it.
  if (suites.includes('editor') || suites.includes('package')) packaged();
  else built();

  // The workers inherit this. Unlike tsx/cjs alone, it also serves the sources' import() calls.
  process.execArgv.push('--import', 'tsx');
  const mocha = new Mocha({
    parallel: true,
    jobs: Number(values.jobs ?? Math.min(availableParallelism(), 6)),
    require: [join(ROOT, 'test/support/mocha-hooks.ts')],
    timeout: mochaDefaults.timeout,
    slow: 4000,
    fgrep: values.grep,
  });
  for (const file of files) mocha.addFile(file);
  const { passes, failures, pending } = await new Promise<Mocha.Stats>((done) => {
    const runner = mocha.run(() => done(runner.stats!));
  });
  if (pending > 0) console.log(`${pending} skipped`);
  console.log(`${passes} passed, ${failures} failed`);
  return passes > 0 && failures === 0;
});
