import { eventOf } from '../../../hosts/hosts';
import type { HostEvent } from '../../../hosts/model';
import { nearMiss } from '../../../hosts/near-miss';
import { eventMembersOf, looksLikeHandler, type Located } from '../entries';
import type { Correction } from '../manifest';
import { itemsOf, memberOf, membersOf, stringAt, valueOf, type TreeNode } from '../syntax/tree';
import { judgeEventName } from './event-names';
import { judgeHandler } from './handlers';
import { judgeGroupFields } from './ignored-fields';
import { judgeMatcherCommas } from './older-releases';
import { holdsGuard, isMatcherGroup } from './stray-guards';
import { markOf, type Verdict } from './verdict';

function reportStructure(
  verdict: Verdict,
  { node, path }: Located,
  isGuard: boolean,
  cause: string,
  remedy: string,
  correction?: Correction,
): void {
  verdict.report({
    kind: 'invalid-structure',
    ...verdict.malformed(isGuard),
    range: markOf(node),
    path,
    cause,
    remedy,
    correction,
  });
}

/** A handler, or a bare command, as the group that it should have been. */
function asGroup(node: TreeNode): object {
  if (node.type === 'string') return { hooks: [{ type: 'command', command: node.value }] };
  const { matcher, ...handler } = valueOf(node) as Record<string, unknown>;
  return { matcher, hooks: [handler] };
}

function judgeMissingHandlers(verdict: Verdict, event: HostEvent, { node, path }: Located): void {
  const slip = membersOf(node).find(({ key }) => key === 'handlers' || nearMiss(key, ['hooks']));
  const isHandler = looksLikeHandler(node);
  const isCodex = verdict.source.host === 'codex';
  const type = memberOf(node, 'type');
  verdict.report({
    kind: 'invalid-structure',
    // Codex takes it for an empty group.
    ...(isCodex ? { effect: 'entry-dropped' } : verdict.malformed(event.strictLoading === true)),
    path,
    range:
      slip?.keyRange ??
      (type && isHandler
        ? { start: type.keyRange.start, end: Math.max(type.keyRange.end, type.value.range.end) }
        : markOf(node)),
    cause: isHandler ? 'This is a handler where a matcher group belongs.' : 'This matcher group has no "hooks" list.',
    remedy: isHandler ? 'Wrap it as { "hooks": [ … ] }.' : 'List its handlers under "hooks".',
    correction: isHandler
      ? verdict.rewrite(node, asGroup(node), 'Wrap the handler in a group')
      : slip && verdict.rename(slip.keyRange, 'hooks', true),
  });
}

function judgeMatcherType(verdict: Verdict, event: HostEvent, { node: group, path }: Located): void {
  const node = memberOf(group, 'matcher')?.value;
  if (!node || node.type === 'string' || (node.type === 'null' && verdict.source.host === 'codex')) return;
  const names = itemsOf(node).map((item) => stringAt(item));
  const list = names.length > 0 && names.every(Boolean) ? names.join('|') : undefined;
  const removal =
    node.type === 'null' ? { title: 'Remove the matcher', safe: true, remove: [...path, 'matcher'] } : undefined;
  const correction = list ? verdict.rewrite(node, list, `Change to "${list}"`) : removal;
  reportStructure(
    verdict,
    { node, path },
    event.strictLoading === true,
    '"matcher" must be a string.',
    `Write it like "${list ?? 'Edit|Write'}", or leave it out.`,
    correction,
  );
}

function judgeGroup(verdict: Verdict, event: HostEvent, group: Located): void {
  const { node, path } = group;
  const isStrict = event.strictLoading === true;
  if (verdict.source.host === 'claude' && holdsGuard(node, { anyGroup: false })) {
    return reportStructure(
      verdict,
      group,
      true,
      'An event that guards permissions is nested in this matcher group.',
      'Move it up, directly under "hooks".',
    );
  }
  // Codex reads a short list as a group's fields in order, which makes a group without handlers.
  const isShortList =
    node.type === 'array' &&
    node.items.length <= 1 &&
    node.items.every(({ type }) => type === 'string' || type === 'null');
  if (verdict.source.host === 'codex' && isShortList) {
    const wording = { cause: 'A matcher group must be an object.', remedy: 'Write { "hooks": [ … ] }.' };
    return verdict.report({
      kind: 'invalid-structure',
      effect: 'entry-dropped',
      range: markOf(node),
      path,
      ...wording,
    });
  }
  if (node.type !== 'object') {
    const correction =
      node.type === 'string' ? verdict.rewrite(node, asGroup(node), 'Make it a command hook', false) : undefined;
    return reportStructure(
      verdict,
      group,
      isStrict,
      'A matcher group must be an object.',
      'Write { "hooks": [ … ] }.',
      correction,
    );
  }
  judgeMatcherType(verdict, event, group);
  judgeMatcherCommas(verdict, event, group);
  const handlers = memberOf(node, 'hooks')?.value;
  if (!handlers) return judgeMissingHandlers(verdict, event, group);
  if (handlers.type !== 'array') {
    const correction = looksLikeHandler(handlers)
      ? verdict.rewrite(handlers, [valueOf(handlers)], 'Wrap it in a list')
      : undefined;
    return reportStructure(
      verdict,
      { node: handlers, path },
      isStrict,
      '"hooks" must be a list of handlers.',
      'Put them in [ … ].',
      correction,
    );
  }
  judgeGroupFields(verdict, node, path);
  handlers.items.forEach((handler, index) =>
    judgeHandler(verdict, event, { node: handler, path: [...path, 'hooks', index] }, node),
  );
}

function judgeEvent(verdict: Verdict, event: HostEvent, { node, path }: Located): void {
  if (node.type === 'array')
    return node.items.forEach((group, index) => judgeGroup(verdict, event, { node: group, path: [...path, index] }));
  const isGuard = (event.strictLoading === true && node.type !== 'null') || holdsGuard(node, { anyGroup: false });
  const isBare = node.type === 'string' || looksLikeHandler(node);
  const group = memberOf(node, 'hooks') ? valueOf(node) : isBare ? asGroup(node) : undefined;
  const correction = group ? verdict.rewrite(node, [group], 'Wrap it in a list of groups') : undefined;
  reportStructure(
    verdict,
    { node, path },
    isGuard,
    `${event.name} must be a list of matcher groups.`,
    verdict.source.kind === 'codex-config'
      ? `Start each group with [[hooks.${event.name}]], and each handler with [[hooks.${event.name}.hooks]].`
      : 'Write [ { "hooks": [ … ] } ].',
    correction,
  );
}

/** Whether a "hooks" that is no map of events costs Claude Code the whole file. */
function isFatalMap({ source }: Verdict, node: TreeNode): boolean {
  const holdsObject = (list: TreeNode): boolean => itemsOf(list).some((item) => item.type === 'object');
  if (source.kind === 'plugin-hooks' || source.kind === 'plugin-manifest') return true;
  return node.type === 'object' || holdsObject(node) || holdsGuard(node, { anyGroup: true });
}

export function judgeEventMap(verdict: Verdict, map: Located): void {
  const { source } = verdict;
  const { node, path } = map;
  if (source.kind === 'codex-hooks' && node.type === 'array' && node.items.length === 0) return;
  if (node.type !== 'object' || (source.host === 'claude' && isMatcherGroup(node))) {
    const remedy = 'Write "hooks": { "PostToolUse": [ … ] }, with a list for each event.';
    return reportStructure(
      verdict,
      map,
      isFatalMap(verdict, node),
      '"hooks" must be an object whose keys are events.',
      remedy,
    );
  }
  for (const member of eventMembersOf(source, node)) {
    const event = eventOf(source.host, member.key);
    if (event && !verdict.predates(event.since))
      judgeEvent(verdict, event, { node: member.value, path: [...path, member.key] });
    else judgeEventName(verdict, node, member, [...path, member.key]);
  }
}
