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
