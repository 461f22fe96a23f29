import spawn from 'cross-spawn';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Env } from './scratch';

export interface HostOptions {
  /** From the scratch project. */
  cwd?: string;
  env?: Env;
  timeoutMs?: number;
}

export interface HostResult {
  /** The host's stdout, a parsed line each. Other lines are `{ type: 'text', line }`. */
  events: any[];
  stderr: string;
  exitCode: number | null;
}

/** An agent that reads and writes one JSON message a line. */
export class HostProcess {
  private readonly events: any[] = [];
  private readonly waiters = new Set<{ test: (event: any) => boolean; resolve: (event?: any) => void }>();
  private readonly child;
  private readonly closed;
  private stderr = '';
  private exited = false;

  constructor(
    private readonly command: string,
    args: string[],
    { cwd, env, timeoutMs = 100_000 }: { cwd: string; env: Env; timeoutMs?: number },
  ) {
    this.child = spawn(command, args, { cwd, env, timeout: timeoutMs });
    this.closed = once(this.child, 'close').finally(() => {
      this.exited = true;
      for (const { resolve } of this.waiters) resolve();
    });
    // An early exit shows in the exit code.
    this.child.stdin!.on('error', () => {});
    this.child.stderr!.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    createInterface({ input: this.child.stdout! }).on('line', (line) => {
      const event = line.startsWith('{"') ? JSON.parse(line) : { type: 'text', line };
      this.events.push(event);
      for (const waiter of this.waiters) if (waiter.test(event) && this.waiters.delete(waiter)) waiter.resolve(event);
    });
  }

  send(message: object): void {
    this.child.stdin!.write(`${JSON.stringify(message)}\n`);
  }

  /** The next event that passes the test, or undefined if the host exits first. */
  next(test: (event: any) => boolean): Promise<any> {
    return new Promise((resolve) => (this.exited ? resolve(undefined) : this.waiters.add({ test, resolve })));
  }

  async finish(): Promise<HostResult> {
    this.child.stdin!.end();
    const [exitCode] = await this.closed;
    if (this.child.killed) throw new Error(`${this.command} ran out of time.\n${this.stderr}`);
    return { events: this.events, stderr: this.stderr, exitCode };
  }
}
