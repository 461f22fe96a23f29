// Fetches the programs that the tests and the demo run, when they are missing.
import spawn from 'cross-spawn';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { UserError } from '../../base/errors';
import { CACHE, TOOL_MODULES } from '../../test/support/paths';
import { findTool, toolPath, type Tool } from '../../test/support/tools';
import { WINE_ENV, WINE_PREFIX } from '../../test/support/windows/wine';
import { installPackages } from './npm-packages.mjs';

const succeeds = (command: string, args: string[]) => spawn.sync(command, args, { stdio: 'inherit' }).status === 0;
const onPath = (command: string) => which.sync(command, { nothrow: true }) !== null;

function hostsFromNpm(): void {
  const failure = installPackages(dirname(TOOL_MODULES));
  if (failure) throw new UserError(failure);
}

/** Fetches packages, each as `name=version`, into one folder of the cache, unless all their programs are there. */
function fromCondaForge(folder: string, programs: Tool[], packages: string[], platform?: string): void {
  const missing = programs.filter((program) => !findTool(program)).join(' and ');
  if (!missing) return;
  const client = ['micromamba', 'mamba', 'conda'].find(onPath);
  const wanted = packages.join(' and ').replaceAll('=', ' ');
  const remedy = `Put ${wanted} on PATH, or let micromamba (https://mamba.readthedocs.io) fetch it`;
  if (!client) throw new UserError(`${missing} is missing. ${remedy}: install that, and run this again.`);
  console.log(`Fetching ${wanted} from conda-forge into ${CACHE}`);
  const prefix = join(CACHE, folder);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge', ...(platform ? ['--platform', platform] : [])];
  if (!succeeds(client, ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, ...packages])) {
    rmSync(prefix, { recursive: true, force: true });
    throw new UserError(`${client} could not fetch ${missing}; its own message is above. ${remedy}.`);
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

/** The Windows builds of Node and of the shell that Git Bash is built on, and a Wine to run them in. */
function windowsUnderWine(): void {
  if (process.platform === 'win32') return;
  const remedy = 'Install Wine (on Debian: sudo apt-get install wine wine64-preloader).';
  fromDebian('wine', () => findTool('wine'), remedy);
  // Debian packs it apart. Without it, a program fails to start whenever Linux has put the heap where Windows' data goes.
  const hasPreloader = () => !existsSync('/usr/lib/wine/wine64') || existsSync('/usr/lib/wine/wine64-preloader');
  fromDebian('wine64-preloader', hasPreloader, remedy);
  fromCondaForge('windows-node', ['windows-node'], ['nodejs=20.20.0'], 'win-64');
  fromCondaForge('windows-bash', ['windows-bash'], ['m2-bash=5.2.037.2'], 'win-64');
  const ready = join(WINE_PREFIX, 'ready');
  if (existsSync(ready)) return;
  console.log(`Making a Windows for Wine in ${WINE_PREFIX}`);
  mkdirSync(WINE_PREFIX, { recursive: true });
  const wine = (...args: string[]) =>
    spawn.sync(toolPath('wine'), args, { env: WINE_ENV, stdio: 'ignore' }).status === 0;
  // Node refuses the Windows 7 that Wine would claim to be.
  if (!wine('wineboot', '--init') || !wine('winecfg', '-v', 'win10'))
    throw new UserError(`Wine could not set up ${WINE_PREFIX}. Remove that folder, and run this again.`);
  // The registry reaches the disk only when Wine ends.
  spawn.sync(toolPath('wineserver'), ['--wait'], { env: WINE_ENV, stdio: 'ignore' });
  writeFileSync(ready, '');
}

const NEEDS = {
  hosts: hostsFromNpm,
  ruff: () => fromCondaForge('ruff', ['ruff'], ['ruff=0.16.9']),
  mypy: () => fromCondaForge('mypy', ['mypy', 'flake8'], ['mypy=2.3.0', 'flake8=7.3.0']),
  go: () => fromCondaForge('go', ['go', 'gopls'], ['go-nocgo=1.26.3', 'gopls=0.20.0']),
  rust: () => fromCondaForge('rust', ['cargo', 'rustc'], ['rust=1.96.0']),
  shellcheck: () => fromCondaForge('shellcheck', ['shellcheck'], ['shellcheck=0.11.0']),
  'git-lfs': () => fromCondaForge('git-lfs', ['git-lfs'], ['git-lfs=3.7.1']),
  actionlint: () => fromCondaForge('actionlint', ['actionlint'], ['actionlint=1.7.12']),
  'code-server': () => fromCondaForge('code-server', ['code-server'], ['code-server=4.114.0']),
  powershell: () => fromCondaForge('powershell', ['pwsh'], ['powershell=7.6.6']),
  wine: windowsUnderWine,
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
