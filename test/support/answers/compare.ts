// Gives the same answers to `run` and to a real host, and compares what each makes of them.
import { rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { HostId } from '../../../contract/places';
import { explain } from '../../../src/debug/explain';
import { runHooks } from '../../../src/debug/run/run';
import { samplePayload } from '../../../src/debug/samples';
import { loadInventory } from '../../../src/manifests/inventory';
import { runClaude } from '../claude';
import { runCodex } from '../codex';
import { serveOnLoopback } from '../loopback';
import { Scratch } from '../scratch';
import { HANDLERS, markersIn, type AnswerCase, type Reply } from './table';
import { TRIGGERS } from './triggers';

interface Effect {
  outcome: string;
  told: string[];
}

const printed = ({ stdout = '' }: Reply) => (typeof stdout === 'string' ? stdout : JSON.stringify(stdout));

/** A project whose hooks on one event answer as the case of the moment says. */
class Stage {
  readonly scratch = new Scratch({ git: true });
  current?: AnswerCase;

  constructor(host: HostId, cases: AnswerCase[], url: string) {
    const { event } = cases[0]!;
    const used = new Set(cases.flatMap(({ replies }) => replies.map(({ handler = 'plain' }) => handler)));
    const hooks: object[] = [...used].map((name) =>
      name === 'http'
        ? { type: 'http', url }
        : { type: 'command', command: `sh '${this.scratch.path('answer.sh')}' ${name}`, ...HANDLERS[name] },
    );
    // With nobody to ask, the call could never run. The first decision counts, so this one waits.
    if (event === 'PermissionRequest') hooks.push({ type: 'command', command: 'sleep 0.5; cat permit.json' });
    const matcher = event === 'FileChanged' ? 'watched' : undefined;
    // Only a worktree that a hook made is removed by one.
    const creation = event === 'WorktreeRemove' && {
      WorktreeCreate: [{ hooks: [{ type: 'command', command: 'mkdir ../tree; cd ../tree; pwd' }] }],
    };
    this.scratch.write({
      [host === 'claude' ? '.claude/settings.json' : '.codex/hooks.json']: {
        hooks: { ...creation, [event]: [{ matcher, hooks }] },
      },
      'permit.json': { hookSpecificOutput: { hookEventName: event, decision: { behavior: 'allow' } } },
      'answer.sh': `grep -q '"stop_hook_active":true' && exit 0\ncd "$(dirname "$0")"; touch fired\n[ -f now/$1.sh ] || exit 0\n. now/$1.sh\n`,
    });
  }

  begin(answerCase: AnswerCase): void {
    this.current = answerCase;
    for (const stale of ['now', 'ran']) rmSync(this.scratch.path(stale), { recursive: true, force: true });
    for (const reply of answerCase.replies) {
      const { handler = 'plain', exit = 0, stderr = '', hangs, first = '' } = reply;
      const script = `${first}\ncat now/$1.out; cat now/$1.err >&2; ${hangs ? 'sleep 20;' : ''} exit ${exit}`;
      this.scratch.write({
        [`now/${handler}.sh`]: script,
        [`now/${handler}.out`]: printed(reply),
        [`now/${handler}.err`]: stderr,
      });
    }
  }

  /** `told` has one entry for each request that the model got during the case. */
  observe(told: string[]): Effect {
    const { event } = this.current!;
    const asked = told.some((text) => text.includes('asked for confirmation'));
    const blocked = {
      PreToolUse: !this.scratch.exists('ran'),
      PermissionRequest: !this.scratch.exists('ran'),
      PostToolUse: !this.scratch.exists('ran'),
      PostToolBatch: told.length < 2,
      TaskCreated: !told.some((text) => text.includes('created successfully')),
      UserPromptSubmit: told.length === 0,
      SessionStart: told.length === 0,
      Stop: told.length > 1,
    }[event];
    return { outcome: asked ? 'ask' : blocked ? 'blocked' : 'proceed', told: markersIn(told) };
  }
}

const callsTool = (event: string) => /Tool|Permission|Task/.test(event);

async function observeClaude(stage: Stage, cases: AnswerCase[]): Promise<Effect[]> {
  const { event } = cases[0]!;
  const call =
    event === 'TaskCreated'
      ? { tool: 'TaskCreate', input: { subject: 'Tidy', description: 'Tidy up.' } }
      : { tool: 'Bash', input: { command: 'touch ran' } };
  const effects: Effect[] = [];
  let told: string[] = [];
  const reply = (request: { told: string }) =>
    told.push(request.told) === 1 && callsTool(event) ? call : { text: 'Done.' };
  stage.begin(cases[0]!);
  await runClaude(stage.scratch, {
    turns: Array.from({ length: cases.length * 3 }, () => reply),
    steps: cases.flatMap((_, index) => [
      'go',
      () => {
        effects.push(stage.observe(told));
        told = [];
        if (cases[index + 1]) stage.begin(cases[index + 1]!);
      },
    ]),
    permissions:
      event === 'PermissionRequest'
        ? ['--permission-mode', 'default']
        : ['--permission-mode', 'default', '--allowedTools', 'Bash,TaskCreate'],
    timeoutMs: 300_000,
  });
  return effects;
}

async function observeCodex(stage: Stage, cases: AnswerCase[]): Promise<Effect[]> {
  const options = { sandbox: 'danger-full-access', timeoutMs: 300_000 } as const;
  stage.begin(cases[0]!);
  if (!callsTool(cases[0]!.event)) return [stage.observe((await runCodex(stage.scratch, options)).told)];
  const effects: Effect[] = [];
  const turns = [...cases, undefined].map((next, index) => (request: { told: string }) => {
    if (index > 0) effects.push(stage.observe([request.told]));
    if (next) stage.begin(next);
    return next ? { shell: 'touch ran' } : { text: 'Done.' };
  });
  await runCodex(stage.scratch, { ...options, turns });
  return effects;
}

async function observe(host: HostId, stage: Stage, cases: AnswerCase[]): Promise<Effect[]> {
  const trigger = TRIGGERS[host]?.[cases[0]!.event];
  if (!trigger) return (host === 'claude' ? observeClaude : observeCodex)(stage, cases);
  stage.begin(cases[0]!);
  const { blocked, told } = await trigger(stage.scratch);
  const outcome = blocked ? 'blocked' : 'proceed';
  return [{ outcome: stage.scratch.exists('fired') ? outcome : 'never fired', told: markersIn(told) }];
}

async function predict(host: HostId, { scratch }: Stage, event: string): Promise<Effect> {
  const occurrence = { host, event, payload: samplePayload(host, event, scratch.project), startedIn: scratch.project };
  const { outcome, hooks } = await runHooks(explain(occurrence, loadInventory(scratch.places)), { env: scratch.env });
  return { outcome, told: markersIn(hooks.flatMap(({ result }) => result?.verdict.toModel ?? [])) };
}

/** Cases that can share a session. A turn that ends early leaves text for the next, so such a case comes last. */
function sessionsOf(host: HostId, cases: AnswerCase[]): AnswerCase[][] {
  const sessions: AnswerCase[][] = [];
  for (const answerCase of cases) {
    const last = sessions.at(-1)?.at(-1);
    const { event } = answerCase;
    const oncePerSession =
      TRIGGERS[host]?.[event] || event === 'SessionStart' || (host === 'codex' && !callsTool(event));
    const endedEarly =
      host === 'claude' && (/defer|continue false/.test(last?.name ?? '') || event === 'PostToolBatch');
    if (last?.event === event && !oncePerSession && !endedEarly) sessions.at(-1)!.push(answerCase);
    else sessions.push([answerCase]);
  }
  return sessions;
}

/** The cases on which `run` and the host differ, in the outcome or in what the model is told. */
export async function disagreementsOn(host: HostId, cases: AnswerCase[]): Promise<string[]> {
  const disagreements: string[] = [];
  let stage: Stage;
  const server = await serveOnLoopback((_request, response) => {
    const reply = stage.current?.replies.find(({ handler }) => handler === 'http') ?? {};
    response.writeHead(reply.exit ?? 200).end(printed(reply));
  });
  try {
    for (const session of sessionsOf(host, cases)) {
      stage = new Stage(host, session, server.url);
      const observed = await observe(host, stage, session);
      for (const [index, answerCase] of session.entries()) {
        stage.begin(answerCase);
        const predicted = await predict(host, stage, answerCase.event);
        if (isDeepStrictEqual(predicted, observed[index])) continue;
        disagreements.push(
          `${answerCase.name}: run says ${JSON.stringify(predicted)}, the host did ${JSON.stringify(observed[index])}`,
        );
      }
      stage.scratch.remove();
    }
  } finally {
    server.close();
  }
  return disagreements;
}
