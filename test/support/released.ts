import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readFixture } from './fixtures';
import { FIXTURES } from './paths';
import { Scratch } from './scratch';

/** A project and home as a release left them. */
export function released(version: string): Scratch {
  const scratch = new Scratch({ git: true, files: { 'plan.md': '# Plan\n', 'app.py': 'value = missing\n' } });
  const folder = join(FIXTURES, 'released', version);
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!statSync(join(folder, name)).isFile()) continue;
    const path = name
      .replaceAll('\\', '/')
      .replace(/^project\//, '')
      .replace(/^home\//, '~/')
      .replace('dot-', '.');
    const text = readFixture(join('released', version, name))
      .replaceAll('/home/user/project', scratch.project)
      .replaceAll('/home/user', scratch.home)
      .replaceAll('/usr/local/bin', scratch.bin);
    scratch.write({ [path]: text });
  }
  return scratch;
}

const RELEASED_BUNDLES =
  'check-service compact-output core debug-log delegation desktop eslint-worker format gates guard hookwright powershell push-poller shell survey zod';

/** The runtime's folder as version 0.1.0 left it after a session. An upgrade reads only the stamp, so the rest stands in. */
export function releasedRuntime(folder: string): Record<string, string> {
  return {
    ...Object.fromEntries(RELEASED_BUNDLES.split(' ').map((name) => [`${folder}/${name}.cjs`, `/* ${name} 0.1.0 */`])),
    [`${folder}/gates.cjs.115.cache`]: 'compiled',
    [`${folder}/.gitattributes`]: '* -text linguist-generated\n',
    [`${folder}/.gitignore`]: '*.cache\n',
    [`${folder}/runtime.json`]: '{"version":1,"runtime":"0.1.0"}\n',
  };
}
