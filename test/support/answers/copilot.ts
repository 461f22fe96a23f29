// Gives the same answers to `run` and to the real Copilot. Nothing here says what Copilot does with them.
import { runCopilot } from '../copilot';
import { Scratch } from '../scratch';
import { begin, differences, hooksFor, on, type StagedCase } from './staged';
import { MARKERS, markersIn, type Reply } from './table';

const [WHY, CTX, ERR, OUT] = MARKERS;
const deny = { permissionDecision: 'deny', permissionDecisionReason: WHY };
const context = { additionalContext: CTX };
const block = { decision: 'block', reason: WHY };
const nested = (hookEventName: string, fields: object) => ({ hookSpecificOutput: { hookEventName, ...fields } });

const usual = (event: string): Record<string, Reply> => ({
  'exit 1': { exit: 1, stdout: context, stderr: ERR },
  'exit 2': { exit: 2, stderr: ERR },
  'plain text': { stdout: OUT },
  context: { stdout: context },
  'nested context': { stdout: nested(event, context) },
  'block decision': { stdout: block },
});

export const COPILOT_CASES: StagedCase[] = [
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
    'new arguments whose command is null': { stdout: { modifiedArgs: { command: null, description: 'Touch' } } },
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
    'deny after allow': [{ stdout: { behavior: 'allow' } }, { handler: 'second', stdout: { behavior: 'deny' } }],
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
    'silence after context': [{ stdout: context }, { handler: 'second' }],
    'allow after a block': [{ stdout: block }, { handler: 'second', stdout: { decision: 'allow' } }],
    'a new prompt': { stdout: { modifiedPrompt: OUT } },
    'block without a reason': { stdout: { decision: 'block' } },
  })),
];

const HANDLERS = { plain: {}, second: {}, hurried: { timeoutSec: 1 } };
const onTool = ({ event }: StagedCase): boolean => /Tool|Permission/.test(event);

/** A project with hooks on the events of some cases, which answer as the case of the moment says. */
function stageFor(cases: StagedCase[]): Scratch {
  const hooks = hooksFor(cases, HANDLERS, (handlers) =>
    handlers.map(({ command, ...fields }) => ({ bash: command, ...fields })),
  );
  return new Scratch({ files: { '.github/hooks/answers.json': { version: 1, hooks } } });
}

/** All cases about tools share a session, a call each. */
async function observeCalls(scratch: Scratch, cases: StagedCase[]): Promise<object[]> {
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

export const copilotDisagreements = (cases: StagedCase[]): Promise<string[]> =>
  differences({ host: 'copilot', onTool, project: stageFor, observeCalls, run: runCopilot }, cases);
