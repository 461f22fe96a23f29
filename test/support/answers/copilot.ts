// Gives the same answers to `run` and to the real Copilot. Nothing here says what Copilot does with them.
import { rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { explain } from '../../../src/debug/explain';
import { runHooks } from '../../../src/debug/run/run';
import { samplePayload } from '../../../src/debug/samples';
import { loadInventory } from '../../../src/manifests/inventory';
import { runCopilot } from '../copilot';
import { Scratch } from '../scratch';
import { MARKERS, type Reply } from './table';

export interface CopilotCase {
  name: string;
  event: string;
  /** Of hooks that run one after another. */
  replies: Reply[];
}

const [WHY, CTX, ERR, OUT] = MARKERS;
const deny = { permissionDecision: 'deny', permissionDecisionReason: WHY };
const context = { additionalContext: CTX };
const block = { decision: 'block', reason: WHY };
const nested = (hookEventName: string, fields: object) => ({ hookSpecificOutput: { hookEventName, ...fields } });

const on = (events: string[], replies: (event: string) => Record<string, Reply | Reply[]>): CopilotCase[] =>
  events.flatMap((event) =>
    Object.entries(replies(event)).map(([name, reply]) => ({
      name: `${event}: ${name}`,
      event,
      replies: [reply].flat(),
    })),
  );

const usual = (event: string): Record<string, Reply> => ({
  'exit 1': { exit: 1, stdout: context, stderr: ERR },
  'exit 2': { exit: 2, stderr: ERR },
  'plain text': { stdout: OUT },
  context: { stdout: context },
  'nested context': { stdout: nested(event, context) },
  'block decision': { stdout: block },
});

export const COPILOT_CASES: CopilotCase[] = [
  ...on(['preToolUse', 'PreToolUse'], (event) => ({
    ...usual(event),
    silence: {},
    'exit 127': { exit: 127, stderr: ERR },
    deny: { stdout: deny },
    'nested deny': { stdout: nested(event, deny) },
    'deny with context': { stdout: { ...deny, ...context } },
    'deny, and a nested allow': { stdout: { ...deny, ...nested(event, { permissionDecision: 'allow' }) } },
    'deny on exit 2': { exit: 2, stdout: { ...deny, ...context } },
    'nested deny on exit 2': { exit: 2, stdout: nested(event, deny) },
    'allow on exit 2': { exit: 2, stdout: { permissionDecision: 'allow' } },
    'deny after text': { stdout: `Good morning\n${JSON.stringify(deny)}` },
    'deny after progress': { stdout: `{"type":"progress","message":"${OUT}"}\n${JSON.stringify(deny)}` },
    'deny after a byte order mark': { stdout: `\uFEFF${JSON.stringify(deny)}` },
    'deny twice': { stdout: `${JSON.stringify(deny)}\n${JSON.stringify(deny)}` },
    'deny in capitals': { stdout: { permissionDecision: 'DENY' } },
    ask: { stdout: { permissionDecision: 'ask' } },
    'continue false': { stdout: { continue: false, stopReason: WHY } },
    'new arguments without the command': { stdout: { modifiedArgs: { description: 'Touch' } } },
    'a nested new input without the command': { stdout: nested(event, { updatedInput: { description: 'Touch' } }) },
    timeout: { handler: 'hurried', stdout: deny, hangs: true },
    'context after a deny': [{ stdout: deny }, { handler: 'second', stdout: context }],
    'deny after context': [{ stdout: context }, { handler: 'second', stdout: deny }],
    'allow after ask': [
      { stdout: { permissionDecision: 'ask' } },
      { handler: 'second', stdout: { permissionDecision: 'allow' } },
    ],
  })),
  ...on(['PermissionRequest'], (event) => ({
    'exit 1': { exit: 1, stderr: ERR },
    'exit 2': { exit: 2, stdout: { behavior: 'allow', message: WHY }, stderr: ERR },
    deny: { stdout: { behavior: 'deny', message: WHY } },
    'nested deny': { stdout: nested(event, { decision: { behavior: 'deny', message: WHY } }) },
    permissionDecision: { stdout: deny },
    'allow after deny': [{ stdout: { behavior: 'deny' } }, { handler: 'second', stdout: { behavior: 'allow' } }],
  })),
  ...on(['postToolUse', 'PostToolUse'], (event) => ({
    ...usual(event),
    'context on exit 2': { exit: 2, stdout: context },
    'context and block': { stdout: { ...block, ...context } },
    'block without a reason': { stdout: { decision: 'block', ...context } },
    'a new result': { stdout: { modifiedResult: { resultType: 'success', textResultForLlm: OUT }, ...context } },
  })),
  ...on(['postToolUseFailure'], usual),
  ...on(['sessionStart', 'UserPromptSubmit', 'Stop'], usual),
  ...on(['agentStop'], (event) => ({
    'nested block': { stdout: nested(event, block) },
    'block without a reason': { stdout: { decision: 'block' } },
    'block on exit 2': { exit: 2, stdout: block },
    'silence after a block': [{ stdout: block }, { handler: 'second', stdout: {} }],
    'allow after a block': [{ stdout: block }, { handler: 'second', stdout: { decision: 'allow' } }],
  })),
  ...on(['userPromptSubmitted'], () => ({
    'a new prompt': { stdout: { modifiedPrompt: OUT } },
    'block without a reason': { stdout: { decision: 'block' } },
  })),
];

const HANDLERS = { plain: {}, second: {}, hurried: { timeoutSec: 1 } };
const onTool = ({ event }: CopilotCase): boolean => /Tool|Permission/.test(event);
const markersIn = (texts: string[]) => MARKERS.filter((marker) => texts.some((text) => text.includes(marker)));

/** A project with hooks on the events of some cases, which answer as the case of the moment says. */
function stageFor(cases: CopilotCase[]): Scratch {
  const hooksOn = (event: string) =>
    Object.entries(HANDLERS)
      .filter(([name]) =>
        cases.some((each) => each.event === event && each.replies.some(({ handler = 'plain' }) => handler === name)),
      )
      .map(([name, fields]) => ({ bash: `[ ! -f now/${event}.${name} ] || . now/${event}.${name}`, ...fields }));
  const hooks = Object.fromEntries(cases.map(({ event }) => [event, hooksOn(event)]));
  return new Scratch({ files: { '.github/hooks/answers.json': { version: 1, hooks } } });
}

function begin(scratch: Scratch, { event, replies }: CopilotCase): void {
  for (const stale of ['now', 'ran']) rmSync(scratch.path(stale), { recursive: true, force: true });
  for (const { handler = 'plain', exit = 0, stdout = '', stderr = '', hangs } of replies) {
    const file = `now/${event}.${handler}`;
    scratch.write({
      [file]: `grep -q '"stop_hook_active":true' && exit 0\ncat ${file}.out; cat ${file}.err >&2; ${hangs ? 'sleep 20;' : ''} exit ${exit}`,
      [`${file}.out`]: typeof stdout === 'string' ? stdout : JSON.stringify(stdout),
      [`${file}.err`]: stderr,
    });
  }
}

/** All cases about tools share a session, a call each. */
async function observeCalls(scratch: Scratch, cases: CopilotCase[]): Promise<object[]> {
  const effects: object[] = [];
  const turns = [...cases, undefined].map((next, index) => ({ told }: { told: string }) => {
    const last = cases[index - 1];
    const ran = scratch.exists('ran') || last?.event.endsWith('Failure');
    const outcome = told.includes('unable to ask') ? 'ask' : ran ? 'proceed' : 'blocked';
    if (last) effects.push({ outcome, told: markersIn([told]) });
    if (!next) return { text: 'Done.' };
    begin(scratch, next);
    return next.event.endsWith('Failure')
      ? { tool: 'view', input: { path: scratch.path('missing.txt') } }
      : { tool: 'bash', input: { command: 'touch ran', description: 'Touch' } };
  });
  await runCopilot(scratch, { turns, timeoutMs: 300_000 });
  return effects;
}

async function observeTurn(scratch: Scratch, answerCase: CopilotCase): Promise<object[]> {
  begin(scratch, answerCase);
  const { told } = await runCopilot(scratch);
  return [{ outcome: told.length === 1 ? 'proceed' : 'blocked', told: markersIn(told) }];
}

async function predict(scratch: Scratch, answerCase: CopilotCase): Promise<object> {
  begin(scratch, answerCase);
  const { event } = answerCase;
  const payload = samplePayload('copilot', event, scratch.project);
  const explanation = explain(
    { host: 'copilot', event, payload, startedIn: scratch.project },
    loadInventory(scratch.places),
  );
  const { outcome, hooks } = await runHooks(explanation, { env: scratch.env });
  return { outcome, told: markersIn(hooks.flatMap(({ result }) => result?.verdict.toModel ?? [])) };
}

/** The cases on which `run` and Copilot differ, in the outcome or in what the model is told. */
export async function copilotDisagreements(cases: CopilotCase[]): Promise<string[]> {
  const sessions = [cases.filter(onTool), ...cases.filter((each) => !onTool(each)).map((each) => [each])];
  const disagreements: string[] = [];
  for (const session of sessions.filter(({ length }) => length > 0)) {
    const scratch = stageFor(session);
    const observed = await (onTool(session[0]!) ? observeCalls(scratch, session) : observeTurn(scratch, session[0]!));
    for (const [index, answerCase] of session.entries()) {
      const predicted = await predict(scratch, answerCase);
      if (isDeepStrictEqual(predicted, observed[index])) continue;
      disagreements.push(
        `${answerCase.name}: run says ${JSON.stringify(predicted)}, the host did ${JSON.stringify(observed[index])}`,
      );
    }
    scratch.remove();
  }
  return disagreements;
}
