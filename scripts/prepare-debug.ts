// Prepares what F5 opens (see .vscode/launch.json): the demo project after one session, and a build with source maps.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, ROOT } from '../test/support/paths';
import { demoProject } from './demo/project';
import { playSession } from './demo/session';
import { runScript } from './support/script';
import { setUp } from './support/set-up';

runScript(async () => {
  setUp(['hosts', 'ruff']);
  const root = join(CACHE, 'debug');
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root, { recursive: true });
  await playSession(await demoProject(root));
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts', '--debug'], { cwd: ROOT, stdio: 'inherit' });
});
