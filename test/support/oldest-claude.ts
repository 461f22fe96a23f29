// The oldest supported Claude Code calls out by itself, so it runs in a network namespace with loopback alone.
import { execFile, spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { runClaude, type ClaudeOptions, type ClaudeResult } from './claude';
import { ROOT } from './paths';
import { Scratch } from './scratch';
import { toolPath } from './tools';

const ISOLATED = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
const SYSTEM = { PATH: '/usr/bin:/bin:/usr/sbin:/sbin' };

export const canIsolate = () => spawnSync('unshare', [...ISOLATED, 'true'], { env: SYSTEM }).status === 0;

/** Makes it the installed `claude`, for commands that ask for its version. */
export function installOldestClaude(scratch: Scratch): void {
  const script = `#!/bin/sh\nexec unshare --map-root-user --net "${toolPath('claude-oldest')}" "$@"\n`;
  scratch.write({ [join(scratch.bin, 'claude')]: script });
}

/** The scripted model has to be in the namespace too, so this file runs there. Options cross as JSON. */
export async function runOldestClaude(
  scratch: Scratch,
  options: ClaudeOptions,
): Promise<Pick<ClaudeResult, 'told' | 'events'>> {
  const request = JSON.stringify({ root: scratch.root, name: basename(scratch.project), options });
  const args = [...ISOLATED, process.execPath, '--import', 'tsx', __filename, request];
  const env = { ...scratch.env, PATH: `${scratch.env.PATH}:${SYSTEM.PATH}` };
  return JSON.parse((await promisify(execFile)('unshare', args, { cwd: ROOT, env, maxBuffer: Infinity })).stdout);
}

if (require.main === module) {
  const { root, name, options } = JSON.parse(process.argv[2]!);
  void runClaude(new Scratch({ root, name }), { ...options, oldest: true }).then(({ told, events }) =>
    console.log(JSON.stringify({ told, events })),
  );
}
