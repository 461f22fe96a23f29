// How to make a real host fire each of its rarer events, and how to see that the event's action was prevented.
import { join } from 'node:path';
import type { HostId } from '../../../contract/places';
import { runClaude, type ClaudeOptions, type ClaudeResult } from '../claude';
import { runCodex, type CodexOptions, type CodexResult } from '../codex';
import { eventually } from '../eventually';
import type { HostProcess } from '../host-process';
import { FIXTURES } from '../paths';
import type { Scratch } from '../scratch';

/** Plays one session. `told` has every request that the model got, in whichever thread. */
type Trigger = (scratch: Scratch) => Promise<{ blocked: boolean; told: string[] }>;

/** What a command such as /compact prints for the user stays in the conversation. */
const SHOWN_TO_USER = /<local-command-(stdout|stderr)>.*?<\/local-command-\1>/gs;

function trigger<Options, Result extends { requests: { told: string }[] }>(
  run: (scratch: Scratch, options: Options) => Promise<Result>,
) {
  return (prepare: (scratch: Scratch) => Options, blocked: (result: Result, scratch: Scratch) => boolean): Trigger =>
    async (scratch) => {
      const result = await run(scratch, prepare(scratch));
      return {
        blocked: blocked(result, scratch),
        told: result.requests.map(({ told }) => told.replace(SHOWN_TO_USER, '')),
      };
    };
}

const claude = trigger<ClaudeOptions, ClaudeResult>(runClaude);
const codex = trigger<CodexOptions, CodexResult>(runCodex);

const noRequest = ({ told }) => told.length === 0;
const notRun = (_result, scratch: Scratch) => !scratch.exists('ran');
const neverTold =
  (text: RegExp) =>
  ({ told }) =>
    !told.some((one) => text.test(one));
const bash = (command: string) => ({ tool: 'Bash', input: { command } });
const allowing = (tools: string) => ['--permission-mode', 'acceptEdits', '--allowedTools', `Bash,${tools}`];

/** The host starts to watch files some time after its start, so the change is repeated until it is seen. */
const changing = (scratch: Scratch, file: string, content: (count: number) => string | object) => {
  let count = 0;
  return () =>
    eventually(async () => {
      if (scratch.exists('fired')) return;
      scratch.write({ [file]: content(++count) });
      await new Promise((resolve) => setTimeout(resolve, 2000));
      if (!scratch.exists('fired')) throw new Error(`The host did not see ${file} change.`);
    });
};

const slashCommand = (body: string) => (scratch: Scratch) => {
  scratch.write({ '.claude/commands/greet.md': body });
  return { steps: ['/greet'] };
};

const subagent = () => ({
  turns: [{ tool: 'Agent', input: { description: 'Look', prompt: 'ERRAND', run_in_background: false } }],
  threads: { ERRAND: [] },
});
const subagentRequests = ({ requests }: ClaudeResult) => requests.filter(({ thread }) => thread === 'ERRAND').length;

const compaction = claude(
  () => ({ steps: ['go', '/compact', 'go'] }),
  ({ events }) => !events.some(({ subtype }) => subtype === 'compact_boundary'),
);

const modelSwitch = claude(
  () => ({ steps: ['go', { subtype: 'set_model', model: 'haiku' }, 'go', 'go'] }),
  ({ requests }) => !requests.at(-1)!.body.model.includes('haiku'),
);

const elicitation = claude(() => {
  const server = { command: process.execPath, args: [join(FIXTURES, 'answers', 'asking-server.cjs')] };
  const accept = (host: HostProcess) => {
    void host
      .next(({ request }) => request?.subtype === 'elicitation')
      .then((asked) => {
        const response = {
          subtype: 'success',
          request_id: asked?.request_id,
          response: { action: 'accept', content: {} },
        };
        if (asked) host.send({ type: 'control_response', response });
      });
  };
  return {
    args: ['--mcp-config', JSON.stringify({ mcpServers: { asking: server } })],
    permissions: allowing('mcp__asking__ask'),
    turns: [{ tool: 'mcp__asking__ask' }],
    steps: [accept, 'go', 'go'],
  };
}, notRun);

const worktree =
  (...more: object[]) =>
  () => ({
    permissions: allowing('EnterWorktree,ExitWorktree'),
    turns: [{ tool: 'EnterWorktree', input: { name: 'tree' } }, ...more],
  });

const CLAUDE: Record<string, Trigger> = {
  Setup: claude(() => ({ args: ['--init'] }), noRequest),
  InstructionsLoaded: claude(
    (scratch) => (scratch.write({ 'CLAUDE.md': 'HOUSE-RULES' }), {}),
    neverTold(/HOUSE-RULES/),
  ),
  UserPromptExpansion: claude(slashCommand('Say hello.'), noRequest),
  PreSkillShellCommand: claude(slashCommand('Report on !`touch ran`'), notRun),
  MessageDisplay: claude(
    () => ({ steps: ['go', 'go'] }),
    ({ told }) => told.length !== 2,
  ),
  PermissionDenied: claude(
    () => ({ permissions: ['--permission-mode', 'auto'], turns: [bash('sh -c "touch ../outside"')] }),
    ({ told }) => told.length < 2,
  ),
  Elicitation: elicitation,
  ElicitationResult: elicitation,
  Notification: elicitation,
  PostToolUseFailure: claude(
    () => ({ turns: [bash('exit 3')] }),
    ({ told }) => told.length < 2,
  ),
  SubagentStart: claude(subagent, (result) => subagentRequests(result) === 0),
  SubagentStop: claude(subagent, (result) => subagentRequests(result) > 1),
  TaskCompleted: claude(
    () => ({
      permissions: allowing('TaskCreate,TaskUpdate'),
      turns: [
        { tool: 'TaskCreate', input: { subject: 'Tidy', description: 'Tidy up.' } },
        { tool: 'TaskUpdate', input: { taskId: '1', status: 'completed' } },
      ],
    }),
    neverTold(/Updated task/),
  ),
  StopFailure: claude(
    () => ({ turns: [{ error: { status: 500 } }], steps: ['go', 'go'] }),
    ({ told }) => told.length !== 2,
  ),
  Interrupt: claude(
    () => {
      let host: HostProcess;
      const interrupt = async () => {
        host.send({ type: 'control_request', request_id: 'stop', request: { subtype: 'interrupt' } });
        await host.next(({ type }) => type === 'result');
        return { text: 'Too late.' };
      };
      return { turns: [interrupt], steps: [(started) => void (host = started), 'go', 'go'] };
    },
    ({ told }) => told.length !== 2,
  ),
  PreCompact: compaction,
  PostCompact: compaction,
  PreModelSwitch: modelSwitch,
  PostModelSwitch: modelSwitch,
  ConfigChange: claude((scratch) => {
    const change = changing(scratch, '.claude/settings.local.json', (count) => ({ env: { CHANGED: `${count}` } }));
    return {
      turns: [{ text: 'Ready.' }, bash('sleep 1'), bash('printenv CHANGED && touch ran')],
      steps: ['go', change, 'go'],
    };
  }, notRun),
  CwdChanged: claude(
    (scratch) => (scratch.write({ 'sub/keep': '' }), { turns: [bash('cd sub'), bash('touch ../ran')] }),
    notRun,
  ),
  FileChanged: claude(
    (scratch) => ({ steps: ['go', changing(scratch, 'watched', String), 'go'] }),
    ({ told }) => told.length !== 2,
  ),
  DirectoryAdded: claude(
    (scratch) => {
      scratch.write({ 'other/keep': '' });
      const fired = () => eventually(() => scratch.read('fired'));
      return { steps: ['go', { subtype: 'register_repo_root', directory: scratch.path('other') }, fired, 'go'] };
    },
    ({ events }) => events.some(({ response }) => response?.subtype === 'error'),
  ),
  WorktreeCreate: claude(worktree(), neverTold(/Created worktree/)),
  WorktreeRemove: claude(
    worktree({ tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } }),
    neverTold(/removed worktree/),
  ),
  SessionEnd: claude(
    () => ({}),
    ({ exitCode }) => exitCode !== 0,
  ),
};

const codexCompaction = codex(
  () => ({ config: 'model_auto_compact_token_limit = 50000', turns: [{ shell: 'true', tokens: 100_000 }] }),
  ({ told }) => told.length < 3,
);

const isErrand = ({ body }) =>
  body.input.some((item) => item.type !== 'function_call' && JSON.stringify(item).includes('ERRAND'));
const errandRequests = ({ requests }: CodexResult) => requests.filter(isErrand).length;

function codexSubagent(): CodexOptions {
  const calls = [
    { tool: 'spawn_agent', namespace: 'collaboration', args: { task_name: 'look', message: 'ERRAND' } },
    { tool: 'wait_agent', namespace: 'collaboration', args: {} },
  ];
  const turn = (request) => (!isErrand(request) && calls.shift()) || { text: 'Done.' };
  return { features: { multi_agent_v2: true }, turns: Array(8).fill(turn) };
}

const CODEX: Record<string, Trigger> = {
  PermissionRequest: codex(
    () => ({
      config: 'approval_policy = "on-request"\napprovals_reviewer = "auto_review"',
      turns: [
        {
          tool: 'exec_command',
          args: { cmd: 'touch ran', sandbox_permissions: 'require_escalated', justification: 'A marker' },
        },
      ],
    }),
    notRun,
  ),
  Interrupt: codex(
    () => ({ sandbox: 'danger-full-access', turns: [{ shell: 'kill -INT $PPID; sleep 3' }] }),
    ({ told }) => told.length !== 1,
  ),
  SubagentStart: codex(codexSubagent, (result) => errandRequests(result) === 0),
  SubagentStop: codex(codexSubagent, (result) => errandRequests(result) > 1),
  PreModelRequest: codex(() => ({}), noRequest),
  PostModelRequest: codex(
    () => ({ sandbox: 'danger-full-access', turns: [{ shell: 'true' }] }),
    ({ told }) => told.length < 2,
  ),
  PreCompact: codexCompaction,
  PostCompact: codexCompaction,
  SessionEnd: codex(
    () => ({}),
    ({ exitCode }) => exitCode !== 0,
  ),
};

export const TRIGGERS: Partial<Record<HostId, Record<string, Trigger>>> = { claude: CLAUDE, codex: CODEX };
