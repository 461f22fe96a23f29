import { booleanAt, itemsOf, memberOf, membersOf, nodeAt, type Member, type ObjectNode } from '../../base/syntax/tree';
import { markOf, type Judge } from '../files/judge';
import type { Layout } from '../files/layout';
import { inlineHooks, judgeHookFilePaths } from '../files/plugins';
import { judgeStrays } from '../files/stray-hooks';
import { judgeTypes } from '../files/wrong-values';
import { STRING, words, type Shape } from '../model';
import { claudeLoading } from './loading';
import settingShapes from './setting-shapes.json';
import { holdsGuard, isGuardMember, isMatcherGroup } from './stray-guards';

const SETTINGS_OF_FREE_FORM = words(`mcpServers managedMcpServers lspServers pluginConfigs enabledPlugins
  extraKnownMarketplaces env skillOverrides modelSettings`);

/** Under the keys to skip, users choose the names, so Claude Code does not search them for guards. */
function judgeOutside(judge: Judge, root: ObjectNode, skip: readonly string[], refusesAny?: boolean): Set<Member> {
  const isGuard = (member: Member): boolean =>
    isGuardMember(member) || holdsGuard(member.value, { anyGroup: !judge.eventOf(member.key), skip });
  return judgeStrays(judge, root, { skip, isGuard, refusesAny });
}

function judgeSettings(judge: Judge, root: ObjectNode): boolean {
  const isPolicy = judge.source.scope === 'managed';
  // A policy is never dropped for one bad value.
  if (!isPolicy) judgeTypes(judge, root, { type: 'object', fields: settingShapes as Record<string, Shape> });
  const strays = judgeOutside(judge, root, SETTINGS_OF_FREE_FORM);
  // A closing brace in the wrong place leaves "hooks" inside the setting before it.
  for (const member of membersOf(root)) {
    const { key } = member;
    const nested = key !== 'hooks' && !SETTINGS_OF_FREE_FORM.includes(key) && memberOf(member.value, 'hooks');
    if (!nested || strays.has(member) || !Object.hasOwn(settingShapes, key)) continue;
    if (!membersOf(nested.value).some((event) => judge.eventOf(event.key) && itemsOf(event.value).length > 0)) continue;
    judge.report({
      kind: 'misplaced-hooks',
      effect: 'entry-dropped',
      range: nested.keyRange,
      path: [key, 'hooks'],
      cause: `"hooks" stands inside "${key}".`,
      remedy: 'Move it to the top level.',
    });
  }
  const policy = memberOf(root, 'allowManagedHooksOnly');
  if (policy && booleanAt(policy.value) && !isPolicy) {
    judge.report({
      kind: 'ignored-field',
      effect: 'ignored',
      range: policy.keyRange,
      path: [policy.key],
      cause: `"${policy.key}" works only in managed settings, so every hook still runs.`,
      remedy: 'Move it there, or remove it.',
    });
  }
  return true;
}

function judgePluginHooks(judge: Judge, root: ObjectNode): boolean {
  const shape: Shape = { type: 'object', fields: { description: STRING, modules: { type: 'array', items: STRING } } };
  judgeTypes(judge, root, shape, { spreads: holdsGuard(root, { anyGroup: false }) });
  const map = nodeAt(root, ['hooks']);
  const isEmpty = !map && !memberOf(root, 'modules');
  const strays = judgeOutside(judge, root, [], isEmpty);
  const dropped = { kind: 'invalid-structure', effect: 'file-dropped' } as const;
  const groupKey = memberOf(root, 'matcher') ?? memberOf(map, 'type');
  if (map?.type === 'object' && groupKey && isMatcherGroup(root)) {
    const cause = `"${groupKey.key}" here makes the file look like one matcher group.`;
    const remedy = 'Put the group in a list under an event.';
    judge.report({ ...dropped, spreads: true, range: groupKey.keyRange, cause, remedy });
    return false;
  }
  if (isEmpty && strays.size === 0) {
    const cause = 'The file has neither "hooks" nor "modules".';
    judge.report({ ...dropped, range: markOf(root), cause, remedy: 'Add "hooks": { … }.' });
  }
  return true;
}

function judgeDescriptor(judge: Judge, root: ObjectNode): boolean {
  judgeTypes(judge, root, { type: 'object', fields: { name: STRING, version: STRING }, required: ['name'] });
  judgeOutside(judge, root, ['metadata', 'mcpServers', 'lspServers', 'experimental']);
  judgeHookFilePaths(judge, root, /^\.\/.*\.json$/s, 'file-dropped');
  return true;
}

const USUAL: Omit<Layout, 'loading'> = {
  format: 'json',
  entries: ['groups'],
  handler: {
    command: ['command'],
    timeout: ['timeout'],
    timeoutUnit: 'seconds',
    async: ['async', 'asyncRewake'],
    args: 'args',
  },
};

export const claudeLayouts: Readonly<Record<string, Layout>> = {
  settings: {
    ...USUAL,
    tolerates: ['byte-order-mark', 'empty'],
    offSwitch(root) {
      const setting = memberOf(root, 'disableAllHooks');
      return setting && booleanAt(setting.value) ? setting : undefined;
    },
    loading: {
      ...claudeLoading,
      spreads: false,
      judgeFile: judgeSettings,
      whenDropped: ({ reader, root }) =>
        nodeAt(root, ['permissions', 'deny']) && `${reader} ignores this whole file, including permissions.deny.`,
    },
  },
  'plugin-hooks': { ...USUAL, modules: 'modules', loading: { ...claudeLoading, judgeFile: judgePluginHooks } },
  'plugin-manifest': {
    ...USUAL,
    tolerates: ['byte-order-mark'],
    eventMaps: inlineHooks,
    loading: { ...claudeLoading, spreads: true, judgeFile: judgeDescriptor },
  },
  frontmatter: {
    ...USUAL,
    format: 'yaml',
    loading: {
      ...claudeLoading,
      spreads: false,
      judgeFile(judge, root) {
        judgeOutside(judge, root, ['metadata', 'mcpServers']);
        return true;
      },
      whenDropped: ({ reader }) => `${reader} ignores every hook in this file.`,
    },
  },
};
