// Old and interactive hosts call out by themselves, so they run in a network namespace with loopback alone.
import { execFile, spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { singleQuoted } from '../../base/shell/quoting';
import { ROOT } from './paths';
import { Scratch } from './scratch';

const ISOLATED = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const SYSTEM = { PATH: '/usr/bin:/bin:/usr/sbin:/sbin' };

export function skipUnlessIsolated(test: Mocha.Context): void {
  if (spawnSync('unshare', [...ISOLATED, 'true'], { env: SYSTEM }).status === 0) return;
  console.log('    Skipped: this system gives no network namespace.');
  test.skip();
}

/** The scripted model has to be in the namespace too, so a file runs there. All crosses as JSON. */
function unshareArgs(file: string, scratch: Scratch, options: object): string[] {
  const request = JSON.stringify({ root: scratch.root, name: basename(scratch.project), options });
  return [...ISOLATED, process.execPath, '--import', 'tsx', file, request];
}

/** Gives what the file passes to `answerIsolated`. */
export async function runIsolated(file: string, scratch: Scratch, options: object) {
  const env = { ...scratch.env, PATH: `${scratch.env.PATH}:${SYSTEM.PATH}` };
  const args = unshareArgs(file, scratch, options);
  return JSON.parse((await promisify(execFile)('unshare', args, { cwd: ROOT, env, maxBuffer: Infinity })).stdout);
}

/** The same as a program, for another to start. */
export function isolatedScript(file: string, scratch: Scratch, options: object): string {
  const args = unshareArgs(file, scratch, options).map(singleQuoted).join(' ');
  return `#!/bin/sh\ncd ${singleQuoted(ROOT)} && PATH="$PATH:${SYSTEM.PATH}" exec unshare ${args} "$@"\n`;
}

export function readRequest() {
  const [request, ...args] = process.argv.slice(2);
  const { root, name, options } = JSON.parse(request!);
  return { scratch: new Scratch({ root, name }), options, args };
}

export function answerIsolated(act: (scratch: Scratch, options) => Promise<object>): void {
  const { scratch, options } = readRequest();
  void act(scratch, options).then((result) => console.log(JSON.stringify(result)));
}
