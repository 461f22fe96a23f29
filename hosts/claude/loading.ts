// Claude Code skips a malformed piece of an event map, unless it may have been a guard or the release is old.
import { booleanAt, itemsOf, stringAt, type TreeNode } from '../../base/syntax/tree';
import { markOf, type Judge } from '../files/judge';
import type { Cost, Flaw, Loading } from '../files/layout';
import { holdsGuard, isMatcherGroup } from './stray-guards';

function malformed(judge: Judge, isGuard: boolean): Cost {
  const isFatal = isGuard || judge.predates(judge.host.history?.skipsMalformedEntries);
  return { effect: isFatal ? 'file-dropped' : 'entry-dropped', spreads: true };
}

/** Whether a "hooks" that is no map of events costs the whole file. */
function isFatalMap({ source }: Judge, node: TreeNode): boolean {
  if (source.kind === 'plugin-hooks' || source.kind === 'plugin-manifest') return true;
  return [node, ...itemsOf(node)].some(({ type }) => type === 'object') || holdsGuard(node, { anyGroup: true });
}

function costOfEventName({ kind, node }: Flaw, judge: Judge): Cost {
  if (holdsGuard(node, { anyGroup: node.type !== 'array' }))
    return { ...malformed(judge, true), kind: kind === 'unknown-event' ? 'misplaced-hooks' : kind };
  return judge.predates(judge.host.history?.skipsUnknownEvents) ? malformed(judge, true) : { effect: 'entry-dropped' };
}

/** What all of its files have in common. */
export const claudeLoading: Omit<Loading, 'judgeFile'> = {
  costOf(flaw, judge) {
    const { piece, node, event } = flaw;
    const isStrict = event?.strictLoading === true;
    if (piece === 'event-map') return malformed(judge, isFatalMap(judge, node));
    if (piece === 'event-name') return costOfEventName(flaw, judge);
    if (piece === 'handler-off-event') return { effect: 'entry-dropped' };
    if (piece !== 'event-list') return malformed(judge, isStrict);
    return malformed(judge, (isStrict && node.type !== 'null') || holdsGuard(node, { anyGroup: false }));
  },
  isEventMap: (node) => !isMatcherGroup(node),
  judgeEntry(judge, { node, path }) {
    if (!holdsGuard(node, { anyGroup: false })) return true;
    judge.report({
      kind: 'invalid-structure',
      ...malformed(judge, true),
      range: markOf(node),
      path,
      cause: 'An event that guards permissions is nested in this matcher group.',
      remedy: 'Move it up, directly under "hooks".',
    });
    return false;
  },
  idleField({ source }, { group }, { key, value }) {
    if (key !== 'once' || !booleanAt(value)) return undefined;
    if (source.scope !== 'skill') {
      const remedy = 'Remove it, or let the script remember that it ran.';
      return { cause: '"once" works only in a skill, so this hook runs every time.', remedy };
    }
    if (stringAt(group, 'matcher')) return undefined;
    return {
      cause: '"once" works only in a group that has a matcher.',
      remedy: 'Add matcher: "*".',
      correction: undefined,
    };
  },
  borrowsFrom: { host: 'codex', harmless: true },
  remedies: { enabled: 'Pause the hook with Hookwright, or remove it.' },
};
