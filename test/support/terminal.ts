// A program in a real terminal.
import { Terminal as Screen } from '@xterm/headless';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { singleQuoted } from '../../base/shell/quoting';
import { eventually } from './eventually';
import type { Env } from './scratch';

const SIZE = { cols: 200, rows: 50 };

export class Terminal {
  readonly closed: Promise<unknown>;
  title = '';
  /** Programs redraw only the cells that differ, so their output alone does not say what is shown. */
  private readonly screen = new Screen({ ...SIZE, allowProposedApi: true });
  private readonly child;

  constructor(command: string[], cwd: string, env: Env) {
    const line = `stty cols ${SIZE.cols} rows ${SIZE.rows}; exec ${command.map(singleQuoted).join(' ')}`;
    const options = { cwd, env: { ...env, TERM: 'xterm' }, timeout: 100_000 };
    this.child = spawn('script', ['-qefc', line, '/dev/null'], options);
    this.closed = once(this.child, 'close');
    this.child.stdout.on('data', (bytes: Buffer) => this.screen.write(bytes));
    this.screen.onTitleChange((title) => (this.title = title));
    // Its answers to a program's questions, which may come after the program has gone.
    this.child.stdin.on('error', () => {});
    this.screen.onData((answer) => this.type(answer));
  }

  type(keys: string): void {
    this.child.stdin.write(keys);
  }

  /** A failure says what was on the screen. */
  async until(check: (shown: string) => boolean, wanted = String(check)): Promise<void> {
    await eventually(() => {
      const { active } = this.screen.buffer;
      const rows = Array.from({ length: SIZE.rows }, (_, row) => active.getLine(active.baseY + row));
      const shown = rows.map((row) => row?.translateToString(true)).join('\n');
      if (!check(shown)) throw new Error(`The terminal never came to ${wanted}:\n${shown.trimEnd()}`);
    });
  }

  shows(text: RegExp): Promise<void> {
    return this.until((shown) => text.test(shown), String(text));
  }

  close(): void {
    this.child.kill();
  }
}
