import spawn from 'cross-spawn';
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { basename } from 'node:path';
import { killTree } from '../../../base/kill-tree';
import { MEGABYTE } from '../../../base/text-file';
import { trackGroup } from './process-groups';

export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export interface ToolOutput {
  code: number | null;
  stdout: string;
  stderr: string;
}

const MAX_OUTPUT_CHARACTERS = 32 * MEGABYTE;

/** Runs a script with this process's own Node, which may be the editor's. */
export function nodeLaunch(script: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): Launch {
  return { program: process.execPath, args: [script, ...args], cwd, env: { ...env, ELECTRON_RUN_AS_NODE: '1' } };
}

/** A running tool. Many are a wrapper around a native program, so stopping one ends its whole process group. */
export class ToolProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly ended: Promise<number | null>;
  stderr = '';
  private running = true;

  constructor(
    private readonly launch: Launch,
    signal: AbortSignal,
  ) {
    signal.throwIfAborted();
    const stop = (): void => this.stop();
    signal.addEventListener('abort', stop);
    const { program, args, cwd, env } = launch;
    this.child = spawn(program, args, {
      cwd,
      env,
      detached: process.platform !== 'win32',
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    trackGroup(this.child, signal);
    // A tool may exit without reading its input; its exit code tells the story.
    this.child.stdin.on('error', () => {});
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (this.stderr.length < MAX_OUTPUT_CHARACTERS) this.stderr += text;
    });
    this.ended = new Promise((resolve) => {
      const finish = (code: number | null): void => {
        this.running = false;
        signal.removeEventListener('abort', stop);
        resolve(code);
      };
      this.child.on('close', finish).on('error', (error) => {
        this.stderr += error.message;
        finish(null);
      });
    });
  }

  /** The outcome of a request to the tool, which fails if the tool ends first. */
  whileRunning<Result>(request: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(this.failure());
      if (!this.running) fail();
      this.child.once('close', fail);
      void request.then(resolve, reject).finally(() => this.child.off('close', fail));
    });
  }

  /** An error that quotes the tool's own complaint. */
  failure(): Error {
    return toolFailure(this.stderr || `${basename(this.launch.program)} ended unexpectedly`);
  }

  stop(): void {
    if (this.running) killTree(this.child);
  }
}

export function toolFailure(complaint: string): Error {
  return new Error(complaint.trim().replace(/\s+/g, ' ').slice(0, 300));
}

/** Runs a tool to its end, or until the signal aborts. */
export async function runTool(launch: Launch, input: string, signal: AbortSignal): Promise<ToolOutput> {
  const tool = new ToolProcess(launch, signal);
  let stdout = '';
  tool.child.stdout.setEncoding('utf8').on('data', (text: string) => {
    stdout += text;
    if (stdout.length > MAX_OUTPUT_CHARACTERS) tool.stop();
  });
  tool.child.stdin.end(input);
  const code = await tool.ended;
  if (code === null) throw tool.failure();
  return { code, stdout, stderr: tool.stderr };
}
