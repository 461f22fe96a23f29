import settingShapes from '../../../hosts/claude/setting-shapes.json';
import { eventOf } from '../../../hosts/hosts';
import { nearMiss } from '../../../hosts/near-miss';
import type { Problem, SourceKind } from '../manifest';
import { itemsOf, memberOf, membersOf, valueOf, type Member, type ObjectNode } from '../syntax/tree';
import { holdsGuard, isGuardMember } from './stray-guards';
import type { Verdict } from './verdict';

/** Under these, users choose the keys, so Claude Code does not search them for guards. */
const FREE_FORM_KEYS: Partial<Record<SourceKind, readonly string[]>> = {
  settings: [
    'mcpServers',
    'managedMcpServers',
    'lspServers',
    'pluginConfigs',
    'enabledPlugins',
    'extraKnownMarketplaces',
    'env',
    'skillOverrides',
    'modelSettings',
  ],
  'plugin-manifest': ['metadata', 'mcpServers', 'lspServers', 'experimental'],
  frontmatter: ['metadata', 'mcpServers'],
};

const asObject = (members: Member[]): object =>
  Object.fromEntries(members.map(({ key, value }) => [key, valueOf(value)]));

/** Reports hooks that stand outside "hooks", and returns the members that hold them. */
export function judgeStrays(verdict: Verdict, root: ObjectNode): Set<Member> {
  const { host, kind } = verdict.source;
  const skip = FREE_FORM_KEYS[kind];
  const lacksHooks = !memberOf(root, 'hooks');
  const refusesAny = kind === 'codex-hooks' || (kind === 'plugin-hooks' && lacksHooks && !memberOf(root, 'modules'));
  const isGuard = (member: Member): boolean =>
    host === 'claude' &&
    (isGuardMember(member) || holdsGuard(member.value, { anyGroup: !eventOf(host, member.key), skip }));
  const isSlip = ({ key, value }: Member): boolean =>
    lacksHooks && value.type === 'object' && nearMiss(key, ['hooks']) !== undefined;
  const report = (members: Member[], wording: Pick<Problem, 'cause' | 'remedy' | 'correction'>): void => {
    const effect = refusesAny || members.some(isGuard) ? 'file-dropped' : 'entry-dropped';
    for (const { key, keyRange } of members.slice(0, 1)) {
      verdict.report({
        kind: 'misplaced-hooks',
        effect,
        spreads: kind === 'plugin-hooks' && members.some(isGuard),
        range: keyRange,
        path: [key],
        ...wording,
      });
    }
  };

  const outside = membersOf(root).filter(({ key }) => key !== 'hooks' && !skip?.includes(key));
  const events = outside.filter(
    (member) =>
      eventOf(host, member.key) && (member.value.type === 'array' || member.value.type === 'object' || isGuard(member)),
  );
  if (lacksHooks && events.length > 0) {
    // One missing wrapper is one fault, however many events it leaves outside.
    const wrapped = {
      ...asObject(membersOf(root).filter((member) => !events.includes(member))),
      hooks: asObject(events),
    };
    const correction = verdict.rewrite(root, wrapped, 'Move the events into "hooks"');
    report(events, {
      cause: 'Events are read only inside "hooks".',
      remedy: 'Wrap them in "hooks": { … }.',
      correction,
    });
  } else {
    for (const event of events)
      report([event], { cause: `${event.key} stands outside "hooks".`, remedy: 'Move it inside.' });
  }

  const others = outside.filter((member) => !eventOf(host, member.key) && (isSlip(member) || isGuard(member)));
  for (const member of others) {
    const { key, keyRange } = member;
    report(
      [member],
      isSlip(member)
        ? {
            cause: `Hooks are read from "hooks", not "${key}".`,
            remedy: 'Rename it.',
            correction: verdict.rename(keyRange, 'hooks', true),
          }
        : {
            cause: `"${key}" holds hooks that may guard permissions, outside "hooks".`,
            remedy: 'Move them into "hooks", or out of this file.',
          },
    );
  }
  // A closing brace in the wrong place leaves "hooks" inside the setting before it.
  for (const member of kind === 'settings' ? outside : []) {
    const nested = memberOf(member.value, 'hooks');
    if (!nested || others.includes(member) || !Object.hasOwn(settingShapes, member.key)) continue;
    if (!membersOf(nested.value).some(({ key, value }) => eventOf(host, key) && itemsOf(value).length > 0)) continue;
    verdict.report({
      kind: 'misplaced-hooks',
      effect: 'entry-dropped',
      range: nested.keyRange,
      path: [member.key, 'hooks'],
      cause: `"hooks" stands inside "${member.key}".`,
      remedy: 'Move it to the top level.',
    });
  }
  return new Set([...events, ...others]);
}
