import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { openFindings, serviceProcesses } from '../../../test/support/checks';
import { payload } from '../../../test/support/fixtures';
import { run } from '../../../test/support/run';
import type { Scratch } from '../../../test/support/scratch';
import type { Copy } from './copy';
import type { ReplayOptions } from './options';
import { problemAt, problemsIn, type Problem } from './problems';
import type { ToolCall } from './tool-calls';

/** What the hooks of a tool call or of Stop said, and how long the agent waited for it. */
interface Answer {
  text: string;
  toUser: string;
  told: Problem[];
  ms: number;
}

export interface Turn {
  title: string;
  isWhole: boolean;
  startTree: string;
  endTree: string;
  calls: (Answer & { tool: ToolCall['tool']; file: string; movedFrom?: string })[];
  stop: Answer;
  /** What Problems shows at the end as this session's. It also keeps what earlier ones have left. */
  open: Problem[];
  peakMb: number;
}

interface MatcherGroup {
  matcher?: string;
  hooks: { command: string; async?: boolean; timeout: number }[];
}

const joined = (texts: (string | undefined)[]) => texts.filter(Boolean).join('\n');

const together = (answers: Answer[]): Answer => ({
  text: joined(answers.map(({ text }) => text)),
  toUser: joined(answers.map(({ toUser }) => toUser)),
  told: answers.flatMap(({ told }) => told),
  ms: answers.reduce((sum, { ms }) => sum + ms, 0),
});

/** Stands in for Claude Code: starts the installed hooks that it would wait for. */
class Session {
  readonly ids = { session_id: randomUUID(), prompt_id: randomUUID() };

  constructor(private readonly scratch: Scratch) {}

  async send(fixture: string, fields: object = {}): Promise<Answer> {
    const { scratch } = this;
    const event = payload(scratch, `claude/${fixture}`, { ...this.ids, ...fields });
    const groups: MatcherGroup[] = scratch.readJson('.claude/settings.json').hooks[event.hook_event_name] ?? [];
    const hooks = groups
      .filter(({ matcher }) => !matcher || !event.tool_name || new RegExp(`^(${matcher})$`).test(event.tool_name))
      .flatMap((group) => group.hooks.filter((hook) => !hook.async));
    const answers: Answer[] = [];
    for (const { command, timeout } of hooks) {
      const start = performance.now();
      const { code, stderr, json } = await run(scratch, 'sh', ['-c', command], {
        input: JSON.stringify(event),
        env: { CLAUDE_PROJECT_DIR: scratch.project },
        timeoutMs: timeout * 1000,
      });
      const ms = performance.now() - start;
      const text = joined([json?.reason, json?.hookSpecificOutput?.additionalContext, code === 2 ? stderr : '']);
      const failure = code === 0 || code === 2 ? '' : `The hook failed or timed out. ${stderr}`;
      answers.push({ text, toUser: joined([json?.systemMessage, failure]), told: problemsIn(scratch, text), ms });
    }
    return together(answers);
  }

  async call(call: ToolCall): Promise<Answer> {
    const filePath = this.scratch.path(call.file);
    const originalFile = call.tool !== 'Bash' && this.scratch.exists(call.file) ? this.scratch.read(call.file) : null;
    const fields = { tool_use_id: `toolu_${randomUUID()}`, ...toolFields(call, filePath, originalFile) };
    const before = await this.send(`PreToolUse.${call.tool}`, { ...fields, tool_response: undefined });
    const start = performance.now();
    if (call.tool === 'Bash') await run(this.scratch, 'sh', ['-c', call.command]);
    else this.scratch.write({ [call.file]: call.content });
    const duration_ms = Math.ceil(performance.now() - start);
    return together([before, await this.send(`PostToolUse.${call.tool}`, { ...fields, duration_ms })]);
  }

  /** An agent that is sent back changes nothing, and stops again. Only the first Stop is timed. */
  async stop(): Promise<Answer> {
    const first = await this.send('Stop');
    if (!first.text) return first;
    return { ...together([first, await this.send('Stop', { stop_hook_active: true })]), ms: first.ms };
  }
}

function toolFields(call: ToolCall, filePath: string, originalFile: string | null): object {
  switch (call.tool) {
    case 'Bash':
      return { tool_input: { command: call.command }, tool_response: { stdout: '', stderr: '', interrupted: false } };
    case 'Write':
      return {
        tool_input: { file_path: filePath, content: call.content },
        tool_response: { type: originalFile === null ? 'create' : 'update', filePath, originalFile },
      };
    case 'Edit':
      return {
        tool_input: { file_path: filePath, old_string: call.oldText, new_string: call.newText, replace_all: false },
        tool_response: { filePath, oldString: call.oldText, newString: call.newText, originalFile },
      };
  }
}

export type TurnPlan = Pick<Turn, 'title' | 'isWhole' | 'startTree'> & { calls: ToolCall[] };

/** Plays a session of one turn. */
export async function play(copy: Copy, plan: TurnPlan, { thinkMs, pauseMs }: ReplayOptions): Promise<Turn> {
  const { scratch } = copy;
  const memoryMb = () => serviceProcesses(scratch).reduce((sum, { rssKb }) => sum + rssKb / 1024, 0);
  copy.checkOut(plan.startTree);
  const session = new Session(scratch);
  await session.send('SessionStart');
  await session.send('UserPromptSubmit');
  await sleep(thinkMs);

  const calls: Turn['calls'] = [];
  let peakMb = 0;
  for (const call of plan.calls) {
    const movedFrom = call.tool === 'Bash' ? call.movedFrom : undefined;
    calls.push({ tool: call.tool, file: call.file, movedFrom, ...(await session.call(call)) });
    const paused = sleep(pauseMs);
    peakMb = Math.max(peakMb, memoryMb());
    await paused;
  }
  const stop = await session.stop();
  peakMb = Math.max(peakMb, memoryMb());
  const open = openFindings(scratch)
    .filter(({ cause }) => cause.session === session.ids.session_id)
    .map(({ file, range, message }) => problemAt(scratch, file, range.start.line + 1, message));
  await session.send('SessionEnd');
  return { ...plan, calls, stop, open, peakMb, endTree: copy.currentTree(calls.map(({ file }) => file)) };
}
