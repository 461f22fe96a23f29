import {
  booleanAt,
  memberOf,
  membersOf,
  nodeAt,
  stringAt,
  type JsonPath,
  type Member,
  type ObjectNode,
  type Range,
  type TreeNode,
} from '../../base/syntax/tree';
import type { Judge } from '../files/judge';
import type { Flaw, HandlerPlace, Layout, Loading } from '../files/layout';
import type { Wording } from '../files/manifest';
import { hooksIn, inlineHooks, judgeHookFilePaths } from '../files/plugins';
import { judgeStrays } from '../files/stray-hooks';
import { judgeTypes } from '../files/wrong-values';

/** A value of the wrong type costs the file, but Codex gets past these. */
function isSkipped({ piece, node }: Flaw): boolean {
  if (piece === 'foreign-handler') return stringAt(node, 'type') !== 'http';
  // It reads a short list as a group's fields in order, which makes a group without handlers.
  if (piece === 'group' && node.type === 'array')
    return node.items.length <= 1 && node.items.every(({ type }) => type === 'string' || type === 'null');
  return piece === 'event-name' || piece === 'group-without-handlers' || piece === 'handler-off-event';
}

/** A well-formed handler that Codex skips all the same. */
function refusalOf({ handler, model, event }: HandlerPlace): (Wording & { range: Range }) | undefined {
  const blank = model.fields
    .flatMap(({ name, required }) => (required && memberOf(handler, name)) || [])
    .find(({ value }) => stringAt(value)?.trim() === '');
  if (blank)
    return {
      range: blank.value.range,
      cause: `"${blank.key}" is blank.`,
      remedy: 'Fill it in, or remove the handler.',
    };
  const onFailure = nodeAt(handler, ['onFailure']);
  const isAsync = model.type === 'command' && booleanAt(handler, 'async');
  if (!onFailure || stringAt(onFailure) !== 'block' || !(isAsync || event.cannotFailClosed)) return undefined;
  return {
    range: onFailure.range,
    cause: `${isAsync ? 'An async' : `A ${event.name}`} hook cannot block on failure.`,
    remedy: 'Remove "onFailure".',
  };
}

/** Codex refuses a repeat of a key that it knows, and does not look at the others. */
function refusesRepeat(judge: Judge, parent: ObjectNode, path: JsonPath, key: string): boolean {
  const [top, event, , list] = path;
  if (path.length === 0) return true;
  if (top !== 'hooks' || !judge.eventOf(String(event ?? key))) return false;
  if (path.length === 1) return true;
  if (path.length === 3) return key === 'matcher' || key === 'hooks';
  const fields = judge.host.handlers.find(({ type }) => type === stringAt(parent, 'type'))?.fields ?? [];
  return path.length === 5 && list === 'hooks' && (key === 'type' || fields.some(({ name }) => name === key));
}

const loading: Omit<Loading, 'judgeFile'> = {
  costOf(flaw, { source }) {
    const { piece, node } = flaw;
    const isNoMap = piece === 'event-map' && source.kind === 'codex-hooks' && node.type === 'array' && !node.items[0];
    if (isNoMap || (piece === 'matcher' && node.type === 'null')) return undefined;
    return { effect: isSkipped(flaw) ? 'entry-dropped' : 'file-dropped' };
  },
  judgeHandler(judge, place, isWellFormed) {
    const { handler, model, path } = place;
    const twin =
      model.type === 'command' && memberOf(handler, 'commandWindows') && memberOf(handler, 'command_windows');
    if (twin) {
      const wording = { cause: '"command_windows" repeats "commandWindows".', remedy: 'Keep one.' };
      return judge.report({ kind: 'invalid-handler', effect: 'file-dropped', path, range: twin.keyRange, ...wording });
    }
    const refusal = isWellFormed && refusalOf(place);
    if (refusal) judge.report({ kind: 'invalid-handler', effect: 'entry-dropped', path, ...refusal });
  },
  idleField(_judge, { event }, { key }) {
    if (key !== 'additionalContextLimit' || event.answerFields.includes('additionalContext')) return undefined;
    return {
      cause: `${event.name} hooks add no context, so Codex ignores "${key}".`,
      remedy: 'Remove it.',
      harmless: true,
    };
  },
  refusesRepeat,
  borrowsFrom: { host: 'claude' },
  remedies: { enabled: 'Switch it off in /hooks, or remove it.' },
};

function judgeHooksFile(judge: Judge, root: ObjectNode): boolean {
  const options = [{ type: 'string' }, { type: 'null' }] as const;
  if (judge.source.scope !== 'managed')
    judgeTypes(judge, root, { type: 'object', fields: { description: { type: 'union', options } } });
  const strays = judgeStrays(judge, root, { refusesAny: true });
  for (const member of membersOf(root)) {
    const { key, keyRange } = member;
    if (key === 'hooks' || key === 'description' || strays.has(member)) continue;
    judge.report({
      kind: 'invalid-setting',
      effect: 'file-dropped',
      range: keyRange,
      path: [key],
      cause: `Only "hooks" and "description" may stand here, not "${key}".`,
      remedy: 'Remove it.',
      correction: { title: `Remove "${key}"`, safe: member.value.type === 'string', remove: [key] },
    });
  }
  return true;
}

/** The setting of a config.toml that switches hooks on or off. */
export function hooksSwitchIn(root: TreeNode | undefined): Member | undefined {
  return ['hooks', 'codex_hooks']
    .map((key) => memberOf(nodeAt(root, ['features']), key))
    .find((member) => member?.value.type === 'boolean');
}

const USUAL: Omit<Layout, 'loading'> = {
  format: 'json',
  entries: ['groups'],
  handler: {
    command: ['command'],
    timeout: ['timeout'],
    timeoutUnit: 'seconds',
    async: ['async'],
    powershell: ['commandWindows', 'command_windows'],
  },
};

export const codexLayouts: Readonly<Record<string, Layout>> = {
  'codex-hooks': { ...USUAL, skeleton: { hooks: {} }, loading: { ...loading, judgeFile: judgeHooksFile } },
  'codex-config': {
    ...USUAL,
    format: 'toml',
    // Its review records, and the folders of managed scripts.
    reservedKeys: ['state', 'managed_dir', 'windows_managed_dir'],
    offSwitch(root) {
      const setting = hooksSwitchIn(root);
      return booleanAt(setting?.value) ? undefined : setting;
    },
    loading: {
      ...loading,
      spreads: true,
      judgeFile(judge, root) {
        judgeStrays(judge, root);
        return true;
      },
      whenDropped: () => 'Codex cannot load its configuration, and will not start.',
    },
  },
  'plugin-manifest': {
    ...USUAL,
    // Each is the whole of a hooks.json.
    eventMaps: (root) => inlineHooks(root).flatMap(hooksIn),
    loading: {
      ...loading,
      spreads: true,
      judgeFile(judge, root) {
        judgeStrays(judge, root);
        judgeHookFilePaths(judge, root, /^\.\//, 'entry-dropped');
        return true;
      },
    },
  },
};
