// The real Claude Code in a terminal, for commands that it has nowhere else.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { claudeEnv } from './claude';
import { startClaudeModel, type ClaudeReply } from './claude-model';
import { eventually } from './eventually';
import { answerIsolated, runIsolated } from './isolated';
import type { Scratch } from './scratch';
import { toolPath } from './tools';

export interface InteractiveOptions {
  args: string[];
  turns: ClaudeReply[];
  /** Each line is typed once the one before has made the count of lines in `progressFile` go up. */
  lines: string[];
  /** For the test's hooks to append to. */
  progressFile: string;
}

export const runInteractiveClaude = (scratch: Scratch, options: InteractiveOptions): Promise<object> =>
  runIsolated(__filename, scratch, options);

/** The answers to the questions of a first interactive start. */
export const onboarded = ({ project }: Scratch) => ({
  '~/.claude/.claude.json': {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ['dummy-key'] },
    projects: { [project]: { hasTrustDialogAccepted: true } },
  },
});

async function play(scratch: Scratch, { args, turns, lines, progressFile }: InteractiveOptions): Promise<object> {
  scratch.write(onboarded(scratch));
  const model = await startClaudeModel(turns);
  const command = [toolPath('claude'), ...args].map((word) => `'${word}'`).join(' ');
  const env = { ...claudeEnv(scratch, model.url), TERM: 'xterm', COLUMNS: '200', LINES: '50' };
  const terminal = spawn('script', ['-qefc', command, '/dev/null'], { cwd: scratch.project, env, timeout: 100_000 });
  const closed = once(terminal, 'close');
  let screen = '';
  terminal.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
  const squeezed = (text: string) => stripVTControlCharacters(text).replace(/\s/g, '');
  const shows = (text: string) => eventually(() => squeezed(screen).includes(squeezed(text)));
  const progress = () => (scratch.exists(progressFile) ? scratch.read(progressFile).split('\n').length : 0);
  try {
    await eventually(() => /shortcuts|shift\+tab/.test(screen) && progress() > 0);
    for (const line of [...lines, '/exit']) {
      const before = progress();
      screen = '';
      terminal.stdin.write(line);
      // The terminal redraws only the cells that differ, and the line's end is past the placeholder.
      await shows(line.slice(-3));
      terminal.stdin.write('\r');
      await (line === '/exit' ? closed : eventually(() => progress() > before));
    }
  } finally {
    terminal.kill();
    model.close();
  }
  return {};
}

if (require.main === module) answerIsolated(play);
