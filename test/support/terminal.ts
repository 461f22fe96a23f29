// A program in a real terminal.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { singleQuoted } from '../../base/shell/quoting';
import { eventually } from './eventually';
import type { Env } from './scratch';

const squeezed = (text: string) => stripVTControlCharacters(text).replace(/\s/g, '');

export class Terminal {
  readonly closed: Promise<unknown>;
  /** What was drawn since the last keys. A terminal redraws only the cells that differ. */
  screen = '';
  private readonly child;

  constructor(command: string[], cwd: string, env: Env) {
    const line = `stty cols 200 rows 50; exec ${command.map(singleQuoted).join(' ')}`;
    this.child = spawn('script', ['-qefc', line, '/dev/null'], {
      cwd,
      env: { ...env, TERM: 'xterm' },
      timeout: 100_000,
    });
    this.closed = once(this.child, 'close');
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.screen += text;
      // Some programs wait to be told where the cursor is.
      if (text.includes('\x1b[6n')) this.child.stdin.write('\x1b[1;1R');
    });
  }

  type(keys: string): void {
    this.screen = '';
    this.child.stdin.write(keys);
  }

  async shows(text: string): Promise<void> {
    await eventually(() => {
      if (!squeezed(this.screen).includes(squeezed(text)))
        throw new Error(`The terminal does not show "${text}":\n${stripVTControlCharacters(this.screen)}`);
    });
  }

  close(): void {
    this.child.kill();
  }
}
