// Old and interactive hosts call out by themselves, so they run in a network namespace with loopback alone.
import { execFile, spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from './paths';
import { Scratch } from './scratch';

const ISOLATED = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const SYSTEM = { PATH: '/usr/bin:/bin:/usr/sbin:/sbin' };

export function skipUnlessIsolated(test: Mocha.Context): void {
  if (spawnSync('unshare', [...ISOLATED, 'true'], { env: SYSTEM }).status === 0) return;
  console.log('    Skipped: this system gives no network namespace.');
  test.skip();
}

/** The scripted model has to be in the namespace too, so a file runs there, and calls `answerIsolated`. All crosses as JSON. */
export async function runIsolated(file: string, scratch: Scratch, options: object) {
  const request = JSON.stringify({ root: scratch.root, name: basename(scratch.project), options });
  const args = [...ISOLATED, process.execPath, '--import', 'tsx', file, request];
  const env = { ...scratch.env, PATH: `${scratch.env.PATH}:${SYSTEM.PATH}` };
  return JSON.parse((await promisify(execFile)('unshare', args, { cwd: ROOT, env, maxBuffer: Infinity })).stdout);
}

export function answerIsolated(act: (scratch: Scratch, options) => Promise<object>): void {
  const { root, name, options } = JSON.parse(process.argv[2]!);
  void act(new Scratch({ root, name }), options).then((result) => console.log(JSON.stringify(result)));
}
