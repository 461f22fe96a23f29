import { booleanAt, itemsOf, memberOf, nodeAt, stringAt, valueOf } from '../../base/syntax/tree';
import type { Member, ObjectNode, TreeNode } from '../../base/syntax/tree';
import { markOf, type Judge } from '../files/judge';
import type { Cost, Flaw, HandlerPlace, Layout, Loading } from '../files/layout';
import { judgeStrays } from '../files/stray-hooks';
import { judgeTypes } from '../files/wrong-values';
import type { Shape } from '../model';

const LONGEST_TIMEOUT = 2 ** 31 - 1;
const WARNS: Cost = { effect: 'ignored', consequence: 'Gemini CLI runs the hooks all the same.' };

const isRunnable = (handler: TreeNode): boolean =>
  stringAt(handler, 'type') === 'command' && Boolean(stringAt(handler, 'command'));

function costOf({ piece, node, event }: Flaw, { layout, source }: Judge): Cost | undefined {
  // An extension that is another host's plugin too may well use that host's events.
  if (piece === 'event-name') return { effect: 'entry-dropped', ...(source.owner && { harmless: true }) };
  if (piece === 'event-list' && layout.takesLoneGroup && memberOf(node, 'hooks')) return WARNS;
  if (piece === 'handler' && isRunnable(node)) return WARNS;
  if (piece !== 'matcher') return { effect: 'entry-dropped' };
  if (!valueOf(node) || !event?.matcher) return WARNS;
  return { effect: 'entry-dropped', consequence: `Gemini CLI then runs no ${event.name} hook at all, from any file.` };
}

/** Gemini hands a timeout to a timer as it is, and a timer takes whatever is no time for one millisecond. */
function judgeTimeout(judge: Judge, { handler, path }: HandlerPlace): void {
  const node = nodeAt(handler, ['timeout']);
  if (!node || node.type === 'null' || !isRunnable(handler)) return;
  // A list of one number counts as that number.
  const [only = node, another] = itemsOf(node);
  const value = !another && (only.type === 'number' || only.type === 'string') ? Number(only.value) : NaN;
  if (value >= 1 && value <= LONGEST_TIMEOUT) return;
  const [, count, unit] = /^(\d+) ?(ms|s)$/.exec(stringAt(node) ?? '') ?? [];
  const meant = Number(count) * (unit === 's' ? 1000 : 1);
  judge.report({
    kind: 'invalid-handler',
    effect: 'entry-dropped',
    range: markOf(node),
    path,
    cause: `"timeout" must be a number of milliseconds, from 1 up to ${LONGEST_TIMEOUT}.`,
    consequence: 'Gemini CLI cancels this hook as soon as it starts.',
    remedy: meant ? `Write ${meant}.` : 'Correct it, or leave it out to allow a minute.',
    correction: meant ? judge.rewrite(node, meant, `Change to ${meant}`) : undefined,
  });
}

const loading: Omit<Loading, 'judgeFile'> = {
  costOf,
  judgeHandler: judgeTimeout,
  borrowsFrom: { host: 'claude' },
  remedies: {
    enabled: 'List its name under hooksConfig.disabled, or remove it.',
    sequential: 'Move it to the group, beside "hooks".',
    background: 'Gemini CLI waits for every hook.',
    blocking: 'A reason with exit 2 blocks.',
  },
};

/** Switches that look right and do nothing, each with the one under hooksConfig that works. */
const IDLE_SWITCHES: readonly [path: string[], isSet: (node: TreeNode) => boolean, instead: string][] = [
  [['disableAllHooks'], (node) => booleanAt(node) === true, '"enabled": false'],
  [['hooks', 'enabled'], (node) => booleanAt(node) === false, '"enabled": false'],
  [['hooks', 'disabled'], (node) => itemsOf(node).length > 0, '"disabled"'],
];

const HOOKS_CONFIG: Shape = {
  type: 'object',
  fields: { enabled: { type: 'boolean' }, disabled: { type: 'array', items: { type: 'string' } } },
};

function judgeSettings(judge: Judge, root: ObjectNode): boolean {
  judgeTypes(judge, root, { type: 'object', fields: { hooksConfig: HOOKS_CONFIG } }, { effect: 'ignored' });
  judgeStrays(judge, root);
  for (const [path, isSet, instead] of IDLE_SWITCHES) {
    const member = memberOf(nodeAt(root, path.slice(0, -1)), path.at(-1) ?? '');
    if (!member || !isSet(member.value)) continue;
    const cause = `Gemini CLI ignores "${path.join('.')}", so the hooks still run.`;
    const remedy = `Put ${instead} under "hooksConfig".`;
    judge.report({ kind: 'ignored-field', effect: 'ignored', range: member.keyRange, path, cause, remedy });
  }
  return true;
}

export const hooksSwitchIn = (root: TreeNode | undefined): Member | undefined =>
  memberOf(nodeAt(root, ['hooksConfig']), 'enabled');

export function isOff({ value }: Member): boolean {
  const written = valueOf(value);
  return (written !== null && !written) || stringAt(value)?.toLowerCase() === 'false';
}

const USUAL: Omit<Layout, 'loading'> = {
  format: 'json',
  entries: ['groups'],
  handler: { command: ['command'], timeout: ['timeout'], timeoutUnit: 'milliseconds' },
  groupFields: [
    {
      name: 'sequential',
      shape: { type: 'boolean' },
      description: 'Makes all the hooks that an event fires run one after another, when this group is among them.',
    },
  ],
  reservedKeys: ['enabled', 'disabled', 'notifications'],
};

export const geminiLayouts: Readonly<Record<string, Layout>> = {
  'gemini-settings': {
    ...USUAL,
    tolerates: ['comment'],
    takesLoneGroup: true,
    offSwitch(root) {
      const setting = hooksSwitchIn(root);
      return setting && isOff(setting) ? setting : undefined;
    },
    loading: {
      ...loading,
      spreads: true,
      judgeFile: judgeSettings,
      whenDropped: () => 'Gemini CLI cannot load its settings, and will not start.',
    },
  },
  'gemini-extension-hooks': {
    ...USUAL,
    skeleton: { hooks: {} },
    loading: {
      ...loading,
      spreads: false,
      judgeFile(judge, root) {
        judgeStrays(judge, root);
        return true;
      },
    },
  },
};
