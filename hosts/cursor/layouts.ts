// The docs say what a file must hold, and not what a fault costs. Where they are silent, we follow users' reports.
import {
  itemsOf,
  memberOf,
  nodeAt,
  stringAt,
  valueOf,
  type Located,
  type Member,
  type ObjectNode,
} from '../../base/syntax/tree';
import { markOf, type Judge } from '../files/judge';
import type { Cost, Flaw, HandlerPlace, Layout } from '../files/layout';
import type { Wording } from '../files/manifest';
import { judgeStrays } from '../files/stray-hooks';
import { judgeTypes } from '../files/wrong-values';
import type { HostEvent } from '../model';

function judgeFile(judge: Judge, root: ObjectNode): boolean {
  const strays = judgeStrays(judge, root);
  judgeTypes(judge, root, { type: 'object', fields: { version: { type: 'number', integer: true, min: 1 } } });
  if (memberOf(root, 'version') || strays.size > 0) return true;
  judge.report({
    kind: 'invalid-setting',
    effect: 'ignored',
    range: markOf(root),
    cause: 'The file has no "version", which Cursor requires.',
    consequence: 'Some releases then ignore it, and others run its hooks without listing them.',
    remedy: 'Add "version": 1.',
    correction: judge.addFirst(root, 'version', 1),
  });
  return true;
}

/** A matcher group, as Claude Code writes one. */
function judgeEntry(judge: Judge, { node, path }: Located, event: HostEvent): boolean {
  const handlers = nodeAt(node, ['hooks']);
  if (handlers?.type !== 'array' || memberOf(node, 'command') || memberOf(node, 'prompt')) return true;
  const matcher = stringAt(node, 'matcher');
  const values = handlers.items.map((handler) => ({ ...(valueOf(handler) as object), ...(matcher && { matcher }) }));
  const isSound = values.length > 0 && handlers.items.every(({ type }) => type === 'object');
  judge.reportFlaw(
    { piece: 'group', kind: 'invalid-structure', node, path, event },
    {
      cause: 'Cursor has no matcher groups in this file.',
      remedy: `List the handlers directly under ${event.name}, each with its own "matcher".`,
      correction: isSound
        ? { title: 'Take the handlers out of the group', safe: true, writes: [{ node, values }] }
        : undefined,
    },
  );
  return false;
}

const MAY_COST_ALL = "Cursor does not run this, and users report that it then stops the file's other hooks too.";

const own: Layout = {
  format: 'json',
  tolerates: ['comment', 'byte-order-mark'],
  entries: ['handlers'],
  handler: { command: ['command'], timeout: ['timeout'], timeoutUnit: 'seconds', impliedType: 'command' },
  skeleton: { version: 1, hooks: {} },
  loading: {
    judgeFile,
    judgeEntry,
    costOf: ({ piece }) =>
      piece === 'event-map'
        ? { effect: 'file-dropped' }
        : { effect: 'entry-dropped', consequence: MAY_COST_ALL, harmless: false },
    idleField(_judge, { event }, { key }) {
      if (key !== 'loop_limit' || event.answerFields.includes('followup_message')) return undefined;
      return { cause: '"loop_limit" counts only on stop and subagentStop.', remedy: 'Remove it.', harmless: true };
    },
    borrowsFrom: { host: 'claude' },
    remedies: {
      blocking: 'Exit 2 blocks; "failClosed" decides what a crash does.',
      onFailure: 'Use "failClosed": true.',
      background: 'Start the work in the background from the script.',
    },
  },
};

const TOOL_NAMES = new Map(Object.entries({ Bash: 'Shell', Edit: 'Write' }));

/** What is malformed in the file is for its owner to report. */
function costInBorrowed({ piece, path }: Flaw): Cost | undefined {
  const skipped: Cost = { effect: 'entry-dropped', harmless: true, remedy: '', correction: undefined };
  if (piece !== 'event-name') return piece === 'foreign-handler' ? skipped : undefined;
  const cause = `Cursor reads this file too, but not its ${String(path.at(-1))} hooks.`;
  return { ...skipped, kind: 'unsupported-event', cause, consequence: '' };
}

/** The fields whose loss changes what a hook does. */
function judgeBorrowedHandler(judge: Judge, { handler, path }: HandlerPlace): void {
  const report = ({ key, keyRange }: Member, wording: Wording): void =>
    judge.report({ kind: 'ignored-field', effect: 'ignored', range: keyRange, path: [...path, key], ...wording });
  const [args, condition] = [memberOf(handler, 'args'), memberOf(handler, 'if')];
  if (args && itemsOf(args.value).length > 0) {
    const cause = 'Cursor reads this file too, and users report that it starts the command without its "args".';
    report(args, { cause, remedy: 'Put the arguments in "command".' });
  }
  if (condition) {
    const cause = 'Cursor reads this file too and has no "if", so there the hook runs whenever its matcher fits.';
    report(condition, { cause, remedy: '', harmless: true });
  }
}

/** Claude Code's settings, from which Cursor takes the hooks of eight events. */
const borrowed: Layout = {
  ...own,
  entries: ['groups'],
  eventSpellings: {
    SessionStart: 'sessionStart',
    UserPromptSubmit: 'beforeSubmitPrompt',
    PreToolUse: 'preToolUse',
    PostToolUse: 'postToolUse',
    SubagentStop: 'subagentStop',
    Stop: 'stop',
    PreCompact: 'preCompact',
    SessionEnd: 'sessionEnd',
  },
  readMatcher: (matcher) => [...new Set(matcher.split('|').map((name) => TOOL_NAMES.get(name) ?? name))].join('|'),
  loading: {
    judgeFile: () => true,
    costOf: costInBorrowed,
    judgeHandler: judgeBorrowedHandler,
    passesOverFields: true,
  },
};

export const cursorLayouts: Readonly<Record<string, Layout>> = { 'cursor-hooks': own, 'cursor-borrowed': borrowed };
