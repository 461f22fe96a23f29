import { spawn, type ChildProcess, type ChildProcessWithoutNullStreams, type SpawnOptions } from 'node:child_process';
import type { Readable } from 'node:stream';
import { errorMessage } from '../../../base/errors';
import { killTree } from '../../../base/kill-tree';
import { programsOnPath } from '../../../base/programs';
import { MEGABYTE } from '../../../base/text-file';
import type { Answer } from '../../../hosts/answer/verdict';

export const MAX_OUTPUT_BYTES = 4 * MEGABYTE;

/** How long output may still arrive after exit. A background child can hold the pipes open for ever. */
const DRAIN_MS = 500;

/** Node's timers fire at once when asked to wait longer than this. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export interface Launch {
  file: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  /** It gets pipes for its streams, where Node would give it sockets. */
  pipes?: boolean;
  /** Another way to start it. The hosts use Node's own, which cannot start a `.cmd` shim. */
  start?: (file: string, args: string[], options: SpawnOptions) => ChildProcess;
}

export function deadline(timeoutMs: number): AbortSignal {
  return AbortSignal.timeout(Math.min(Math.ceil(timeoutMs), MAX_TIMER_MS));
}

export function collect(stream: Readable): { text(): string; cut(): boolean } {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size < MAX_OUTPUT_BYTES) chunks.push(chunk);
    size += chunk.length;
  });
  return {
    text: () => Buffer.concat(chunks).toString('utf8', 0, MAX_OUTPUT_BYTES),
    cut: () => size > MAX_OUTPUT_BYTES,
  };
}

const THROUGH_PIPES = 'exec "$@" < <(command -p cat) 2> >(command -p cat >&2) > >(command -p cat)';

/** Only Linux tells the two apart, by refusing to open `/dev/stdin` or `/dev/stderr` on a socket. */
function commandLine({ file, args, pipes }: Launch): [file: string, args: string[]] {
  const [bash] = pipes && process.platform === 'linux' ? programsOnPath('bash', { PATH: '/usr/bin:/bin' }) : [];
  return bash ? [bash, ['--norc', '-p', '-c', THROUGH_PIPES, 'bash', file, ...args]] : [file, args];
}

/** Runs a program to its end, its timeout or cancellation. Only cancellation rejects. */
export async function runProcess(launch: Launch, input: string, cancel?: AbortSignal): Promise<Answer> {
  cancel?.throwIfAborted();
  const { cwd, env, start = spawn } = launch;
  let child;
  try {
    const options = { cwd, env, detached: process.platform !== 'win32', windowsHide: true };
    child = start(...commandLine(launch), options) as ChildProcessWithoutNullStreams;
  } catch (error) {
    return { exitCode: null, stdout: '', stderr: '', startError: errorMessage(error) };
  }
  const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];
  // A hook is free to leave its input unread.
  child.stdin.on('error', () => {}).end(input);

  const stop = (): void => killTree(child);
  const timeout = deadline(launch.timeoutMs);
  for (const signal of [timeout, cancel]) signal?.addEventListener('abort', stop);
  const closed = new Promise((resolve) => child.on('close', resolve));
  const ending = await new Promise<Omit<Answer, 'stdout' | 'stderr'>>((resolve) => {
    child.on('error', (error) => resolve({ exitCode: null, startError: error.message }));
    child.on('exit', (exitCode, signal) =>
      resolve(timeout.aborted ? { exitCode: null, timedOut: true } : { exitCode, signal: signal ?? undefined }),
    );
  });
  for (const signal of [timeout, cancel]) signal?.removeEventListener('abort', stop);

  const drain = setTimeout(() => [child.stdout, child.stderr].forEach((stream) => stream.destroy()), DRAIN_MS);
  await closed;
  clearTimeout(drain);
  cancel?.throwIfAborted();
  return { ...ending, stdout: stdout.text(), stderr: stderr.text(), cut: stdout.cut() || stderr.cut() };
}
