import { booleanAt, itemsOf, memberOf, membersOf, nodeAt, stringAt, type Member } from '../../base/syntax/tree';
import type { ObjectNode, TreeNode } from '../../base/syntax/tree';
import { markOf, type Judge } from '../files/judge';
import type { Cost, Flaw, HandlerPlace, Layout, Loading } from '../files/layout';
import type { Wording } from '../files/manifest';
import { judgeStrays } from '../files/stray-hooks';
import { judgeTypes } from '../files/wrong-values';
import type { HostEvent, Shape } from '../model';

const SHELL_FIELDS = ['bash', 'command', 'linux', 'osx', 'powershell', 'windows'] as const;
/** Their answer can grant a permission. */
const NEED_HTTPS = ['preToolUse', 'permissionRequest', 'preMcpToolCall'];

function matcherFault({ handler, group, event, path }: HandlerPlace): Wording | undefined {
  const isOwn = !group || memberOf(handler, 'matcher');
  const node = nodeAt(isOwn ? handler : group, ['matcher']);
  if (!node || !event.matcher) return undefined;
  // The matchers of groups, and of handlers outside one, have had their type judged.
  if (node.type !== 'string')
    return group && isOwn
      ? { range: markOf(node), cause: '"matcher" must be a string.', remedy: 'Correct or remove it.' }
      : undefined;
  if (node.value !== '') return undefined;
  const remove = [...(isOwn ? path : path.slice(0, -2)), 'matcher'];
  return {
    range: node.range,
    cause: `Copilot takes no empty matcher on ${event.name}.`,
    remedy: 'Leave the matcher out, which matches everything too.',
    // Without it, the group's matcher would count.
    correction: {
      title: 'Remove the empty matcher',
      safe: !isOwn || !memberOf(group, 'matcher'),
      suitsAll: true,
      remove,
    },
  };
}

function addressFault({ handler, event }: HandlerPlace): string | undefined {
  const { protocol } = new URL(stringAt(handler, 'url') ?? '');
  if (protocol === 'https:') return undefined;
  if (protocol !== 'http:') return 'Copilot posts only to http and https addresses.';
  if (NEED_HTTPS.includes(event.spellingOf ?? event.name)) return `On ${event.name}, Copilot posts only over https.`;
  const sendsVariables = itemsOf(nodeAt(handler, ['allowedEnvVars'])).length > 0;
  return sendsVariables ? 'With "allowedEnvVars", Copilot posts only over https.' : undefined;
}

/** What Copilot demands beyond the types of a handler's fields. */
function handlerFault(place: HandlerPlace): Wording | undefined {
  const { handler, model } = place;
  const at = (field: string, cause: string | false | undefined, remedy: string): Wording | undefined =>
    cause ? { range: nodeAt(handler, [field])?.range, cause, remedy } : undefined;
  if (model.type === 'prompt')
    return at('prompt', stringAt(handler, 'prompt') === '' && 'The prompt is empty.', 'Write one.');
  if (model.type === 'http') return at('url', addressFault(place), 'Use an https address.') ?? matcherFault(place);
  const rival = memberOf(handler, 'exec') && SHELL_FIELDS.find((field) => memberOf(handler, field));
  return at('exec', rival && `A handler takes "exec" or "${rival}", not both.`, 'Keep one.') ?? matcherFault(place);
}

/** A list under Claude Code's spelling of an event takes the place of whatever else stands under Copilot's. */
const hasTwinList = ({ host, root }: Judge, { name }: HostEvent): boolean =>
  host.events.some((twin) => twin.spellingOf === name && nodeAt(root, ['hooks', twin.name])?.type === 'array');

/** `ofHandler` is what one bad handler costs. */
function loadingOf(ofHandler: Cost, judgeFile: Loading['judgeFile']): Loading {
  return {
    judgeFile,
    costOf({ piece, event, path }: Flaw, judge) {
      // Another host's file may well use that host's events.
      if (piece === 'event-name') return { effect: 'entry-dropped', ...(judge.source.owner && { harmless: true }) };
      if (piece === 'event-map') return { effect: 'file-dropped' };
      if (piece === 'event-list')
        return { effect: event && !event.spellingOf && !hasTwinList(judge, event) ? 'file-dropped' : 'entry-dropped' };
      if (piece !== 'matcher') return ofHandler;
      if (!event?.matcher) return undefined;
      const isGroups = nodeAt(judge.root, [...path, 'hooks'])?.type === 'array';
      return isGroups ? { effect: 'ignored', consequence: 'Copilot runs these hooks every time.' } : ofHandler;
    },
    judgeEntry(judge, { node, path }) {
      const inner = itemsOf(nodeAt(node, ['hooks'])).find((item) => nodeAt(item, ['hooks'])?.type === 'array');
      const wording = { cause: 'A group cannot hold another group.', remedy: 'List the handlers in the outer one.' };
      if (inner)
        judge.report({ kind: 'invalid-structure', effect: 'file-dropped', range: markOf(inner), path, ...wording });
      return !inner;
    },
    judgeHandler(judge, place, isWellFormed) {
      const found = isWellFormed && handlerFault(place);
      const range = (found && found.range) || place.handler.range;
      if (found) judge.report({ kind: 'invalid-handler', path: place.path, ...found, range, ...ofHandler });
    },
    idleField(_judge, { handler }, { key }) {
      if (key !== 'args' || memberOf(handler, 'exec')) return undefined;
      return { cause: 'Copilot ignores "args" without "exec".', remedy: 'Put the arguments in the command.' };
    },
    borrowsFrom: { host: 'claude' },
    remedies: { blocking: 'Before a tool, any failure blocks.', priority: 'Hooks run in the order of the file.' },
  };
}

const SWITCH = { disableAllHooks: { type: 'boolean' } } as const;

function judgeHooksFile(judge: Judge, root: ObjectNode): boolean {
  const version: Shape = { type: 'number', min: 1, max: 1 };
  judgeTypes(judge, root, { type: 'object', fields: { ...SWITCH, version } });
  judgeStrays(judge, root);
  return true;
}

/** The other settings that Copilot checks in Claude Code's files. A wrong one costs the hooks too. */
const SHARED_SETTINGS: Record<string, Shape> = {
  ...SWITCH,
  enabledPlugins: { type: 'object', others: { type: 'boolean' } },
  extraKnownMarketplaces: { type: 'object' },
  companyAnnouncements: { type: 'array', items: { type: 'string' } },
};

const offIn = (root: TreeNode): Member | undefined =>
  membersOf(root).find(({ key, value }) => key === 'disableAllHooks' && booleanAt(value));

const USUAL: Omit<Layout, 'loading'> = {
  format: 'json',
  entries: ['handlers', 'groups'],
  matchersInGroups: true,
  handler: {
    command: ['bash', ...SHELL_FIELDS.slice(1), 'exec'],
    powershell: ['powershell', 'windows'],
    program: 'exec',
    args: 'args',
    timeout: ['timeoutSec', 'timeout'],
    timeoutUnit: 'seconds',
    impliedType: 'command',
  },
  offSwitch: offIn,
};

function settingsLayout(fields: Record<string, Shape>): Layout {
  const loading = loadingOf({ effect: 'file-dropped' }, (judge, root) => {
    judgeTypes(judge, root, { type: 'object', fields });
    judgeStrays(judge, root);
    return true;
  });
  return {
    ...USUAL,
    loading: { ...loading, whenDropped: () => 'GitHub Copilot runs none of the hooks in this file.' },
  };
}

const ownSettings = settingsLayout({ ...SHARED_SETTINGS, model: { type: 'string' } });

export const copilotLayouts: Readonly<Record<string, Layout>> = {
  'copilot-hooks': {
    ...USUAL,
    skeleton: { version: 1, hooks: {} },
    offSwitch(root) {
      const setting = offIn(root);
      return setting && { ...setting, stops: 'the hooks in this file' };
    },
    loading: loadingOf({ effect: 'entry-dropped' }, judgeHooksFile),
  },
  'copilot-settings': ownSettings,
  'copilot-user-settings': { ...ownSettings, tolerates: ['comment', 'trailing-comma'] },
  'copilot-borrowed-settings': settingsLayout(SHARED_SETTINGS),
};
