// Ways for a hook to answer. Nothing here says what a host does with them: the real host is asked.
import type { HostId } from '../../../contract/places';
import { TRIGGERS } from './triggers';

/** Handlers that differ in their settings. `second` runs beside `plain`. */
export const HANDLERS = {
  plain: {},
  second: {},
  hurried: { timeout: 1 },
  strict: { onFailure: 'block' },
  hurriedStrict: { onFailure: 'block', timeout: 1 },
  background: { async: true },
  http: {},
};

export interface Reply {
  handler?: keyof typeof HANDLERS;
  /** For http, the status. */
  exit?: number;
  stdout?: string | object;
  stderr?: string;
  hangs?: true;
  /** Shell code that runs first. */
  first?: string;
}

export interface AnswerCase {
  name: string;
  event: string;
  replies: Reply[];
  hosts: readonly HostId[];
}

/** Words whose arrival at the model is compared. */
export const MARKERS = ['WHY', 'CTX', 'ERR', 'OUT'].map((word) => `${word}-MARK`);
const [WHY, CTX, ERR, OUT] = MARKERS;

export const markersIn = (texts: string[]) => MARKERS.filter((marker) => texts.some((text) => text.includes(marker)));

const specific = (hookEventName: string, fields: object) => ({ hookSpecificOutput: { hookEventName, ...fields } });
const before = (fields: object) => specific('PreToolUse', fields);
const denial = { permissionDecision: 'deny', permissionDecisionReason: WHY };
const deny = before(denial);
const ask = before({ permissionDecision: 'ask' });
const allow = before({ permissionDecision: 'allow' });
const block = { decision: 'block', reason: WHY };
const rewrite = (updatedInput: object) => before({ permissionDecision: 'allow', updatedInput });
const missingFile = { exit: 2, stderr: `${ERR}: No such file or directory` };
const halt = { continue: false };

function on(event: string, hosts: readonly HostId[], replies: Record<string, Reply | Reply[]>): AnswerCase[] {
  return Object.entries(replies).map(([name, reply]) => ({
    name: `${event}: ${name}`,
    event,
    hosts,
    replies: [reply].flat(),
  }));
}

const usual = (event: string): Record<string, Reply> => ({
  'exit 1': { exit: 1, stderr: ERR },
  'exit 2': { exit: 2, stderr: ERR },
  'plain text': { stdout: OUT },
  context: { stdout: specific(event, { additionalContext: CTX }) },
  'block decision': { stdout: block },
});

const BOTH = ['claude', 'codex'] as const;

export const ANSWER_CASES: AnswerCase[] = [
  ...on('PreToolUse', BOTH, {
    ...usual('PreToolUse'),
    silence: {},
    'stderr on exit 0': { stderr: ERR },
    'exit 127': { exit: 127, stderr: ERR },
    'exit 2 with stdout only': { exit: 2, stdout: OUT },
    'exit 2 and allow': { exit: 2, stdout: allow, stderr: ERR },
    'exit 2 and deny': { exit: 2, stdout: deny, stderr: ERR },
    deny: { stdout: deny },
    'deny on exit 1': { exit: 1, stdout: deny },
    'deny without a reason': { stdout: before({ permissionDecision: 'deny' }) },
    'deny with context': { stdout: before({ ...denial, additionalContext: CTX }) },
    'deny with an unknown key': { stdout: { ...deny, note: 1 } },
    'deny with a null': { stdout: { ...deny, systemMessage: null } },
    'deny with suppressOutput': { stdout: { ...deny, suppressOutput: true } },
    'deny without the event name': { stdout: { hookSpecificOutput: denial } },
    'deny under another event name': { stdout: specific('PostToolUse', denial) },
    'deny at the top level': { stdout: denial },
    'deny as a top-level decision': { stdout: { decision: 'deny', reason: WHY } },
    'deny after text': { stdout: `Good morning\n${JSON.stringify(deny)}` },
    'deny before text': { stdout: `${JSON.stringify(deny)}\nBye` },
    'deny between blank lines': { stdout: `\n${JSON.stringify(deny, null, 2)}\n\n` },
    'deny after a byte order mark': { stdout: `\uFEFF${JSON.stringify(deny)}` },
    'deny twice': { stdout: `${JSON.stringify(deny)}\n${JSON.stringify(deny)}` },
    'block without a reason': { stdout: { decision: 'block' } },
    'block and allow': { stdout: { ...block, ...allow } },
    'broken JSON': { stdout: '{decision: block}' },
    ask: { stdout: ask },
    'ask on exit 2': { exit: 2, stdout: ask, stderr: ERR },
    'ask and continue false': { stdout: { ...ask, ...halt } },
    'deny and continue false': { stdout: { ...before({ permissionDecision: 'deny' }), ...halt } },
    'a list': { stdout: [deny] },
    allow: { stdout: allow },
    'a whole new input': { stdout: rewrite({ command: 'touch ran' }) },
    'a new input whose command is null': { stdout: rewrite({ command: null }) },
    'a new input without the command': { stdout: rewrite({ description: 'Touch' }) },
    'stdin by name': { first: 'true </dev/stdin || exit 0', exit: 2, stderr: ERR },
    'stderr by name': { first: 'true >/dev/stderr || exit 0', exit: 2, stderr: ERR },
    'exit 2 about a missing file': missingFile,
    'continue false': { stdout: halt },
    timeout: { handler: 'hurried', stdout: deny, hangs: true },
    'exit 1 with onFailure': { handler: 'strict', exit: 1 },
    'broken JSON with onFailure': { handler: 'strict', stdout: '{decision: block}' },
    'plain text with onFailure': { handler: 'strict', stdout: OUT },
    'timeout with onFailure': { handler: 'hurriedStrict', hangs: true },
    'async exit 2': { handler: 'background', exit: 2, stderr: 'Too late' },
    'allow beside deny': [{ stdout: allow }, { handler: 'second', stdout: deny }],
    'allow beside ask': [{ stdout: allow }, { handler: 'second', stdout: ask }],
    'ask beside exit 2': [{ stdout: ask }, { handler: 'second', exit: 2, stderr: ERR }],
  }),
  ...on('PreToolUse', ['claude'], {
    defer: { stdout: before({ permissionDecision: 'defer' }) },
    'http deny': { handler: 'http', stdout: deny },
    'http deny with status 403': { handler: 'http', exit: 403, stdout: deny },
    'http plain text': { handler: 'http', stdout: OUT },
  }),
  ...on('PermissionRequest', ['claude'], {
    'exit 2': { exit: 2, stderr: ERR },
    'block decision': { stdout: block },
    deny: { stdout: specific('PermissionRequest', { decision: { behavior: 'deny', message: WHY } }) },
    permissionDecision: { stdout: specific('PermissionRequest', denial) },
    'exit 1 with onFailure': { handler: 'strict', exit: 1 },
  }),
  ...on('PostToolUse', BOTH, {
    ...usual('PostToolUse'),
    'context on exit 1': { exit: 1, stdout: specific('PostToolUse', { additionalContext: CTX }) },
    'context and block': { stdout: { ...block, ...specific('PostToolUse', { additionalContext: CTX }) } },
    'context at the top level': { stdout: { additionalContext: CTX } },
  }),
  ...on('PostToolBatch', ['claude'], { ...usual('PostToolBatch'), 'continue false': { stdout: halt } }),
  ...on('TaskCreated', ['claude'], { ...usual('TaskCreated'), 'continue false': { stdout: halt } }),
  ...on('UserPromptSubmit', BOTH, {
    ...usual('UserPromptSubmit'),
    'exit 2 with empty stderr': { exit: 2 },
    'block after text': { stdout: `${OUT}\n${JSON.stringify({ decision: 'block' })}` },
    'a permission decision': { stdout: specific('UserPromptSubmit', denial) },
    'context at the top level': { stdout: { additionalContext: CTX } },
    'timeout with onFailure': { handler: 'hurriedStrict', hangs: true },
    'plain text on exit 1': { exit: 1, stdout: OUT },
    'continue false': { stdout: halt },
    'exit 1 with onFailure': { handler: 'strict', exit: 1 },
  }),
  ...on('Stop', BOTH, {
    ...usual('Stop'),
    'exit 2 with empty stderr': { exit: 2 },
    'block without a reason': { stdout: { decision: 'block' } },
    'exit 2 about a missing file': missingFile,
    'exit 2 about a missing file, with stdout': { ...missingFile, stdout: OUT },
    "exit 2 with can't open": { exit: 2, stderr: `can't open ${ERR}` },
    'exit 2 with cannot open': { exit: 2, stderr: `cannot open ${ERR}` },
    'block on exit 1': { exit: 1, stdout: block },
    'block inside hookSpecificOutput': { stdout: specific('Stop', block) },
    'exit 2 beside continue false': [
      { exit: 2, stderr: 'Go on' },
      { handler: 'second', stdout: halt },
    ],
    'block and continue false': { stdout: { ...block, ...halt } },
    'exit 1 with onFailure': { handler: 'strict', exit: 1 },
  }),
  ...on('SessionStart', BOTH, { ...usual('SessionStart'), 'continue false': { stdout: halt } }),
  ...BOTH.flatMap((host) =>
    Object.keys(TRIGGERS[host] ?? {}).flatMap((event) =>
      event === 'WorktreeCreate' ? [] : on(event, [host], usual(event)),
    ),
  ),
  ...['SubagentStop', 'TaskCompleted'].flatMap((event) =>
    on(event, ['claude'], { 'exit 2 about a missing file': missingFile }),
  ),
  ...on('WorktreeCreate', ['claude'], {
    silence: {},
    'a path after text': { first: 'echo Making; mkdir -p ../tree; echo ../tree' },
    'text after the path': { first: 'mkdir -p ../tree; (cd ../tree; pwd); echo Done' },
    'a path': { first: 'mkdir -p ../tree; (cd ../tree; pwd)' },
    'exit 1': { exit: 1, stderr: ERR },
    'exit 2': { exit: 2, stderr: ERR },
    'JSON without a path': { stdout: { suppressOutput: true } },
  }),
];

/** The hosts that this table is about. Another host's answers take other forms, and have a table of their own. */
export const ANSWERING_HOSTS: readonly HostId[] = [...new Set(ANSWER_CASES.flatMap(({ hosts }) => hosts))];
