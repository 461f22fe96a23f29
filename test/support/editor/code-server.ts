// VS Code as a server on loopback, behind a generated password.
import { spawn, type ChildProcess } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from '../../../base/errors';
import { CACHE } from '../paths';
import { run } from '../run';
import type { Env, Scratch } from '../scratch';
import { toolPath } from '../tools';
import type { Profile } from './profile';

export interface CodeServerOptions {
  /** A package to install first. */
  vsix?: string;
  /** False starts in Restricted Mode. */
  trusted?: boolean;
  env?: Env;
}

export interface CodeServer {
  password: string;
  /** The address that opens a folder or a `.code-workspace` file. */
  urlOf: (workspace: string) => URL;
  stop: () => void;
}

const FLAGS = ['--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check', '--disable-proxy'];

/** conda-forge's launcher splits arguments at spaces and takes any `node` on PATH, so we go past it. */
function commandLine(args: string[]): [string, string[]] {
  const launcher = toolPath('code-server');
  const entry = join(dirname(launcher), '../share/code-server/out/node/entry.js');
  return existsSync(entry) ? [join(dirname(launcher), 'node'), [entry, ...args]] : [launcher, args];
}

export async function startCodeServer(scratch: Scratch, profile: Profile, options: CodeServerOptions) {
  const { vsix, trusted = true } = options;
  const password = randomBytes(16).toString('hex');
  const env = {
    ...scratch.env,
    EXTENSIONS_GALLERY: '{}',
    // Otherwise the editor takes its environment from a login shell.
    VSCODE_CLI: '1',
    NODE_COMPILE_CACHE: join(CACHE, 'compiled'),
    // A plain PASSWORD is run through Argon2 on every request. A random one needs no stretching.
    HASHED_PASSWORD: createHash('sha256').update(password).digest('hex'),
    ...options.env,
  };
  if (vsix) {
    const install = await run(scratch, ...commandLine([...profile.flags, '--install-extension', vsix]), { env });
    if (install.code !== 0) throw new Error(`The editor refused ${vsix}:\n${install.stdout}${install.stderr}`);
  }

  const flags = [...profile.flags, ...FLAGS, ...(trusted ? ['--disable-workspace-trust'] : [])];
  // Detached, so that the server and its extension hosts form one process group that ends together.
  const server = spawn(...commandLine(flags), { env, cwd: scratch.root, detached: true, stdio: 'pipe' });
  const stop = () => {
    process.off('exit', stop);
    try {
      process.kill(-server.pid!, 'SIGKILL');
    } catch (error) {
      if (errorCode(error) !== 'ESRCH') throw error;
    }
  };
  process.prependListener('exit', stop);

  const address = await listeningAddress(server);
  const urlOf = (workspace: string) => {
    const url = new URL(address);
    url.search = `${workspace.endsWith('.code-workspace') ? 'workspace' : 'folder'}=${encodeURIComponent(workspace)}`;
    return url;
  };
  return { password, urlOf, stop } satisfies CodeServer;
}

function listeningAddress(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer) => {
      output += chunk.toString();
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+\/)/.exec(output)?.[1];
      if (address) resolve(address);
    };
    server.stdout!.on('data', read);
    server.stderr!.on('data', read);
    server.on('error', reject).on('close', () => reject(new Error(`code-server did not start:\n${output}`)));
  });
}
