// Gives the same answers to `run` and to the real Gemini CLI. Nothing here says what Gemini does with them.
import { runGemini } from '../gemini';
import { Scratch } from '../scratch';
import { begin, differences, hooksFor, on, type StagedCase } from './staged';
import { MARKERS, markersIn, type Reply } from './table';

const [WHY, CTX, ERR, OUT] = MARKERS;
const deny = { decision: 'deny', reason: WHY };
const specific = (fields: object) => ({ hookSpecificOutput: fields });
const context = specific({ additionalContext: CTX });
const halt = { continue: false, stopReason: WHY };

const usual = (): Record<string, Reply> => ({
  'exit 2': { exit: 2, stderr: ERR },
  deny: { stdout: deny },
  context: { stdout: context },
  'continue false': { stdout: halt },
});

export const GEMINI_CASES: StagedCase[] = [
  ...on(['BeforeTool', 'AfterTool'], (event) => ({
    ...usual(),
    silence: {},
    'plain text': { stdout: OUT },
    'stderr on exit 0': { stderr: ERR },
    'exit 1': { exit: 1, stderr: ERR },
    'exit 2 in silence': { exit: 2 },
    'exit 2 with stdout only': { exit: 2, stdout: OUT },
    'exit 2 with both streams': { exit: 2, stdout: OUT, stderr: ERR },
    'exit 2 with a number': { exit: 2, stdout: '42', stderr: ERR },
    'exit 2 with an empty object': { exit: 2, stdout: {}, stderr: ERR },
    'exit 3': { exit: 3, stderr: ERR },
    'a missing program': { first: `${ERR} || exit` },
    'death by a signal': { first: `echo ${OUT}; kill -TERM $$` },
    block: { stdout: { decision: 'block', reason: WHY } },
    'deny without a reason': { stdout: { decision: 'deny' } },
    'deny in capitals': { stdout: { ...deny, decision: 'DENY' } },
    'deny on exit 1': { exit: 1, stdout: deny },
    'deny on stderr': { stderr: JSON.stringify(deny) },
    'deny after text': { stdout: `Good morning\n${JSON.stringify(deny)}` },
    'deny after a byte order mark': { stdout: `\uFEFF${JSON.stringify(deny)}` },
    'deny as a JSON string': { stdout: JSON.stringify(JSON.stringify(deny)) },
    'deny in a list': { stdout: [deny] },
    'deny with context': { stdout: { ...deny, ...context } },
    'deny with a stopReason': { stdout: { ...deny, stopReason: OUT } },
    'deny with an unknown key': { stdout: { ...deny, severity: 'high' } },
    'allow on exit 2': { exit: 2, stdout: { decision: 'allow' }, stderr: ERR },
    "Claude Code's deny": {
      stdout: specific({ hookEventName: event, permissionDecision: 'deny', permissionDecisionReason: WHY }),
    },
    'flat context': { stdout: { additionalContext: CTX } },
    'context as a list': { stdout: specific({ additionalContext: [CTX] }) },
    'context under another event name': { stdout: specific({ hookEventName: 'Stop', additionalContext: CTX }) },
    'context on exit 1': { exit: 1, stdout: context },
    'a message': { stdout: { systemMessage: OUT } },
    ask: { stdout: { decision: 'ask', reason: WHY } },
    'a new input whose command is null': { stdout: specific({ tool_input: { command: null } }) },
    'a new input without the command': { stdout: specific({ tool_input: { description: 'Touch' } }) },
    'updatedInput without the command': { stdout: specific({ updatedInput: { description: 'Touch' } }) },
    'stdin by name': { first: `cat /dev/stdin 2>&- || { echo ${ERR}; exit 2; }` },
    timeout: { handler: 'hurried', stdout: deny, hangs: true },
    'allow beside deny': [{ stdout: deny }, { handler: 'second', stdout: { decision: 'allow' } }],
    'two refusals': [{ stdout: deny }, { handler: 'second', exit: 2, stderr: ERR }],
  })),
  ...on(['SessionStart', 'BeforeAgent', 'AfterAgent'], usual),
  ...on(['SessionStart'], () => ({ 'plain text': { stdout: OUT } })),
  ...on(['BeforeModel'], () => ({
    deny: { stdout: deny },
    'text after deny': [{ stdout: deny }, { handler: 'second', stdout: OUT }],
  })),
  ...on(['BeforeToolSelection', 'PreCompress'], () => ({ deny: { stdout: deny } })),
];

const HANDLERS = { plain: {}, second: {}, hurried: { timeout: 1500 } };
const onTool = ({ event }: StagedCase): boolean => event.endsWith('Tool');

function stageFor(cases: StagedCase[]): Scratch {
  const group = (handlers: object[]) => [{ hooks: handlers.map((handler) => ({ type: 'command', ...handler })) }];
  return new Scratch({ files: { '.gemini/settings.json': { hooks: hooksFor(cases, HANDLERS, group) } } });
}

/** Cases about tools share a session, a call each, until one of them ends it. */
async function observeCalls(scratch: Scratch, cases: StagedCase[]): Promise<object[]> {
  const effects: object[] = [];
  const outcome = () => (scratch.exists('ran') ? 'proceed' : 'blocked');
  while (effects.length < cases.length) {
    const turns = [...cases.slice(effects.length), undefined].map((next, index) => (told: string) => {
      if (index > 0) effects.push({ outcome: outcome(), told: markersIn([told]) });
      if (!next) return { text: 'Done.' };
      begin(scratch, next);
      return { tool: 'run_shell_command', input: { command: 'touch ran' } };
    });
    const { stderr, events } = await runGemini(scratch, { turns, timeoutMs: 300_000 });
    const wasStopped = JSON.stringify([stderr, events.slice(-3)]).includes('stopped');
    if (effects.length < cases.length) effects.push({ outcome: wasStopped ? outcome() : 'ask', told: [] });
  }
  return effects;
}

export const geminiDisagreements = (cases: StagedCase[]): Promise<string[]> =>
  differences({ host: 'gemini', onTool, project: stageFor, observeCalls, run: runGemini }, cases);
