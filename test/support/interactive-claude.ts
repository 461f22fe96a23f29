// The real Claude Code in a terminal, for commands that it has nowhere else.
import { claudeEnv } from './claude';
import { startClaudeModel, type ClaudeReply } from './claude-model';
import { answerIsolated, runIsolated } from './isolated';
import type { Scratch } from './scratch';
import { Terminal } from './terminal';
import { toolPath } from './tools';

interface InteractiveOptions {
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
  const terminal = new Terminal([toolPath('claude'), ...args], scratch.project, claudeEnv(scratch, model.url));
  const progress = () => (scratch.exists(progressFile) ? scratch.read(progressFile).split('\n').length - 1 : 0);
  // A line that is sent while the host is at work waits in a queue, which /clear and /resume throw away.
  // The prompt stands between two rules, unlike the lines that were sent before.
  const idleWith = (typed: string) =>
    terminal.until(
      (shown) =>
        terminal.title.startsWith('✳') &&
        !shown.includes('esc to interrupt') &&
        new RegExp(`─\\n\\S\\s*${typed || '(Try .*)?\\s*\\n─'}`).test(shown),
      `an idle prompt with "${typed}"`,
    );
  try {
    await terminal.until(() => progress() > 0);
    for (const line of [...lines, '/exit']) {
      await idleWith('');
      const before = progress();
      terminal.type(line);
      await idleWith(line);
      terminal.type('\r');
      await (line === '/exit' ? terminal.closed : terminal.until(() => progress() > before));
    }
  } finally {
    terminal.close();
    model.close();
  }
  return {};
}

if (require.main === module) answerIsolated(play);
