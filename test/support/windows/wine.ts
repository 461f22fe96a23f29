import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  closeSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isInside, realPath } from '../../../base/paths';
import { singleQuoted } from '../../../base/shell/quoting';
import { CACHE } from '../paths';
import { run, type RunResult } from '../run';
import type { Env, Scratch } from '../scratch';
import { toolPath } from '../tools';

export const WINE_PREFIX = realPath(join(CACHE, 'wine'));
export const DRIVE_C = join(WINE_PREFIX, 'drive_c');

/** With the overrides Wine neither fetches its .NET and browser nor adds to the desktop's menus. */
export const WINE_ENV = {
  PATH: '/usr/bin:/bin',
  HOME: WINE_PREFIX,
  LANG: 'C.UTF-8',
  WINEPREFIX: WINE_PREFIX,
  WINEDEBUG: '-all,err+virtual',
  WINEDLLOVERRIDES: 'mscoree,mshtml=;winemenubuilder.exe=d',
};

export const POWERSHELL_ENV = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off', NO_COLOR: '1' };

/** Otherwise Wine shuts down after each program, and boots again for the next. */
export function keepWineUp(): void {
  spawnSync(toolPath('wineserver'), ['--persistent=10'], { env: WINE_ENV, stdio: 'ignore' });
}

/** A Linux path as Wine's programs see it. */
export const winePath = (path: string): string =>
  (isInside(DRIVE_C, path) ? `C:/${relative(DRIVE_C, path)}` : `Z:${path}`).replaceAll('/', '\\');

interface Request {
  cwd: string;
  env: Env;
  input: string;
}

/** The folder through which the driver is asked and answers, and Wine's arguments up to the program's. */
function prepare(scratch: Scratch, { cwd, env, input }: Request) {
  const folder = mkdtempSync(join(scratch.root, 'request-'));
  writeFileSync(join(folder, 'request.json'), JSON.stringify({ cwd, env }));
  writeFileSync(join(folder, 'stdin'), input);
  return { folder, driver: [toolPath('windows-node'), join(__dirname, 'driver.cjs'), folder].map(winePath) };
}

export async function runInWine(scratch: Scratch, words: string[], request: Request): Promise<Omit<RunResult, 'json'>> {
  const { folder, driver } = prepare(scratch, request);
  const log = openSync(join(folder, 'wine.log'), 'w');
  const wine = spawn(toolPath('wine'), [...driver, ...words], { env: WINE_ENV, stdio: ['ignore', log, log] });
  closeSync(log);
  const [code] = await once(wine, 'exit');
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  if (!existsSync(join(folder, 'stdout'))) throw new Error(`Wine ended with ${code}: ${read('wine.log')}`);
  return { code, stdout: read('stdout'), stderr: read('stderr') };
}

/**
 * Under Wine PowerShell does not start and bash cannot fork, so here their Linux builds read the line. On their drive
 * C each of `programs`, and on their PATH the first, is a script that starts the Windows program under Wine.
 */
export function runBesideWine(
  scratch: Scratch,
  shell: 'bash' | 'pwsh',
  line: string,
  programs: string[],
  request: Request,
) {
  const { folder, driver } = prepare(scratch, request);
  const standIn = (file: string, program: string) => {
    const wine = [toolPath('wine'), ...driver, winePath(program)].map(singleQuoted).join(' ');
    const script = `cd ${singleQuoted(folder)}; cat >stdin; ${wine} "$@" </dev/null >wine.log 2>&1; code=$?`;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(
      file,
      `#!/bin/sh\n${script}\n[ -e stdout ] || echo "Wine ended with $code: $(cat wine.log)" >&2\ncat stdout; cat stderr >&2; exit $code\n`,
      { mode: 0o755 },
    );
  };
  // A lookup on PATH gives the ending as PATHEXT has it.
  for (const program of programs.flatMap((path) => [path, path.replace(/exe$/, 'EXE')]))
    standIn(join(folder, 'c', relative(DRIVE_C, program)), program);
  symlinkSync('c', join(folder, 'C:'));
  standIn(join(folder, 'bin', 'node'), programs[0]!);
  const mount = '$null = New-PSDrive C FileSystem "$HOME/c"';
  const [program, ...args] =
    shell === 'bash'
      ? (['bash', '--norc', '-c', line] as const)
      : ([toolPath('pwsh'), '-NoProfile', '-NonInteractive', '-Command', `${mount}\n${line}`] as const);
  const env = { ...request.env, ...WINE_ENV, HOME: folder, PATH: `${folder}/bin:${WINE_ENV.PATH}` };
  return run(scratch, program, args, { cwd: folder, env, input: request.input });
}
