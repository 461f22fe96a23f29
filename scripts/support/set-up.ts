// Fetches the programs that the tests and the demo run, when they are missing.
import spawn from 'cross-spawn';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { UserError } from '../../base/errors';
import { CACHE, TOOL_MODULES } from '../../test/support/paths';
import { findTool, type Tool } from '../../test/support/tools';
import { installPackages } from './npm-packages.mjs';

const succeeds = (command: string, args: string[]) => spawn.sync(command, args, { stdio: 'inherit' }).status === 0;
const onPath = (command: string) => which.sync(command, { nothrow: true }) !== null;

function hostsFromNpm(): void {
  const failure = installPackages(dirname(TOOL_MODULES));
  if (failure) throw new UserError(failure);
}

function fromCondaForge(tool: Tool, version: string): void {
  if (findTool(tool)) return;
  const client = ['micromamba', 'mamba', 'conda'].find(onPath);
  const remedy = `Put ${tool} ${version} on PATH, or let micromamba (https://mamba.readthedocs.io) fetch it`;
  if (!client) throw new UserError(`${tool} is missing. ${remedy}: install that, and run this again.`);
  console.log(`Fetching ${tool} ${version} from conda-forge into ${CACHE}`);
  const prefix = join(CACHE, tool);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  if (!succeeds(client, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, `${tool}=${version}`])) {
    rmSync(prefix, { recursive: true, force: true });
    throw new UserError(`${client} could not fetch ${tool}; its own message is above. ${remedy}.`);
  }
}

/** A system package can't go in the cache, so it is installed only where no password is needed: as root. */
function fromDebian(name: string, isPresent: () => unknown, remedy: string): void {
  if (isPresent()) return;
  if (process.getuid?.() === 0 && onPath('apt-get')) {
    console.log(`Installing ${name} with apt-get`);
    const install = ['install', '-qq', '--yes', '--no-install-recommends', '-o', 'Dpkg::Use-Pty=0', name];
    succeeds('apt-get', ['update', '-qq']);
    succeeds('env', ['DEBIAN_FRONTEND=noninteractive', 'apt-get', ...install]);
  }
  if (!isPresent()) throw new UserError(`${name} is missing. ${remedy}`);
}

const NEEDS = {
  hosts: hostsFromNpm,
  ruff: () => fromCondaForge('ruff', '0.16.9'),
  actionlint: () => fromCondaForge('actionlint', '1.7.12'),
  'code-server': () => fromCondaForge('code-server', '4.114.0'),
  chromium: () =>
    fromDebian(
      'chromium',
      () => findTool('chromium'),
      'Install Chromium or Chrome (on Debian: sudo apt-get install chromium), or set HOOKWRIGHT_CHROMIUM to its path.',
    ),
  pytest: () =>
    fromDebian(
      'python3-pytest',
      () => spawn.sync('python3', ['-c', 'import pytest'], { env: { PATH: '/usr/bin:/bin' } }).status === 0,
      'Install pytest for /usr/bin/python3 (on Debian: sudo apt-get install python3-pytest).',
    ),
};

export type Need = keyof typeof NEEDS;

export function setUp(needs: Need[]): void {
  for (const need of new Set(needs)) NEEDS[need]();
}
