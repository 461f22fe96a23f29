import spawn from 'cross-spawn';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { HostId, InstallScope } from '../../contract/places';
import { built } from './built';
import type { Env, Scratch } from './scratch';

interface RunOptions {
  /** From the project, which is the default. */
  cwd?: string;
  /** Added to the scratch environment. */
  env?: Env;
  input?: string | Buffer;
  timeoutMs?: number;
}

export interface RunResult {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
  /** Stdout as JSON; undefined when nothing was printed. */
  readonly json: any;
}

/** Runs any program in a scratch project. A failing exit code is a result, not an error. */
export async function run(scratch: Scratch, command: string, args: string[], options: RunOptions = {}) {
  const { cwd = '.', env, input, timeoutMs = 100_000 } = options;
  const child = spawn(command, args, { cwd: scratch.path(cwd), env: { ...scratch.env, ...env }, timeout: timeoutMs });
  // A program may exit without reading its input.
  child.stdin!.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout!), text(child.stderr!), once(child, 'close')]);
  const result: RunResult = {
    code,
    stdout,
    stderr,
    get json() {
      return stdout.trim() ? JSON.parse(stdout) : undefined;
    },
  };
  return Object.defineProperty(result, 'json', { enumerable: false });
}

export function runCli(scratch: Scratch, args: string[], options?: RunOptions): Promise<RunResult> {
  return run(scratch, process.execPath, [built('cli.cjs'), ...args], options);
}

interface RuntimeOptions extends Omit<RunOptions, 'input'> {
  host?: HostId;
  scope?: InstallScope;
  args?: string[];
  /** An installed launcher, instead of the built one. */
  runtime?: string;
}

/** Starts the built runtime on one payload, as a host would. A string or buffer is sent as it is. */
export function runRuntime(scratch: Scratch, payload: object | string, options: RuntimeOptions = {}) {
  const { host = 'claude', scope = 'project', args = [], env, runtime = built('runtime/hookwright.cjs') } = options;
  return run(scratch, process.execPath, [runtime, '--host', host, '--scope', scope, ...args], {
    ...options,
    env: { ...(host === 'claude' && { CLAUDE_PROJECT_DIR: scratch.project }), ...env },
    input: typeof payload === 'string' || Buffer.isBuffer(payload) ? payload : JSON.stringify(payload),
  });
}
