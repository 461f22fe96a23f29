import { itemsOf, memberOf, membersOf, valueOf, type Member, type ObjectNode } from '../../base/syntax/tree';
import { nearMiss } from '../../base/near-miss';
import type { Judge } from './judge';
import type { Correction, Wording } from './manifest';

interface Strictness {
  /** Top-level keys that are not searched. */
  skip?: readonly string[];
  /** Any stray costs the file. Otherwise only one that may guard permissions does. */
  refusesAny?: boolean;
  isGuard?: (member: Member) => boolean;
}

const asObject = (members: Member[]): object =>
  Object.fromEntries(members.map(({ key, value }) => [key, valueOf(value)]));

/** It may be misspelled too, or another host's name for one. */
function isMeantAsEvent(judge: Judge, { key, value }: Member): boolean {
  const names = judge.host.events.map(({ name }) => name);
  const isListOfHooks = itemsOf(value).some((item) => memberOf(item, 'hooks') ?? memberOf(item, 'type'));
  return isListOfHooks && (/^[A-Z]/.test(key) || nearMiss(key, names) !== undefined);
}

function moveIntoHooks(judge: Judge, root: ObjectNode, events: Member[]): Correction | undefined {
  const title = `Move the event${events.length > 1 ? 's' : ''} into "hooks"`;
  const map = memberOf(root, 'hooks')?.value;
  if (judge.layout.format === 'toml') {
    // Only headers can be renamed, and a list that is there already takes more.
    const isHeaded = ({ keyRange }: Member): boolean => judge.text[keyRange.start - 1] === '[';
    const edits = events.flatMap(({ key, keyRange }) => judge.rename(keyRange, `hooks.${key}`, true).edits ?? []);
    return events.every((event) => isHeaded(event) && !memberOf(map, event.key))
      ? { title, safe: true, edits }
      : undefined;
  }
  if (!map) {
    const others = membersOf(root).filter((member) => !events.includes(member));
    return judge.rewrite(root, { ...asObject(others), hooks: asObject(events) }, title);
  }
  const [event] = events;
  if (!event || map.type !== 'object' || memberOf(map, event.key)) return undefined;
  return {
    title,
    safe: true,
    remove: [event.key],
    writes: [{ node: map, key: event.key, value: valueOf(event.value) }],
  };
}

/** Reports hooks that stand outside "hooks", and returns the members that hold them. */
export function judgeStrays(judge: Judge, root: ObjectNode, strictness: Strictness = {}): Set<Member> {
  const { skip, refusesAny, isGuard = () => false } = strictness;
  const lacksHooks = !memberOf(root, 'hooks');
  const isSlip = ({ key, value }: Member): boolean =>
    lacksHooks && value.type === 'object' && nearMiss(key, ['hooks']) !== undefined;
  const report = (members: Member[], wording: Wording): void => {
    const effect = refusesAny || members.some(isGuard) ? 'file-dropped' : 'entry-dropped';
    for (const { key, keyRange } of members.slice(0, 1)) {
      judge.report({
        kind: 'misplaced-hooks',
        effect,
        spreads: members.some(isGuard),
        range: keyRange,
        path: [key],
        ...wording,
      });
    }
  };

  const outside = membersOf(root).filter(({ key }) => key !== 'hooks' && !skip?.includes(key));
  const events = outside.filter((member) =>
    judge.eventOf(member.key)
      ? member.value.type === 'array' || member.value.type === 'object' || isGuard(member)
      : isMeantAsEvent(judge, member),
  );
  // One missing wrapper is one fault, however many events it leaves outside.
  for (const together of lacksHooks ? [events] : events.map((event) => [event])) {
    report(together, {
      cause: lacksHooks ? 'Events are read only inside "hooks".' : `${together[0]?.key} stands outside "hooks".`,
      remedy: lacksHooks ? 'Move them there.' : 'Move it inside.',
      correction: together.length > 0 ? moveIntoHooks(judge, root, together) : undefined,
    });
  }

  const others = outside.filter(
    (member) => !judge.eventOf(member.key) && !events.includes(member) && (isSlip(member) || isGuard(member)),
  );
  for (const member of others) {
    const { key, keyRange } = member;
    report(
      [member],
      isSlip(member)
        ? {
            cause: `Hooks are read from "hooks", not "${key}".`,
            remedy: 'Rename it.',
            correction: judge.rename(keyRange, 'hooks', true),
          }
        : {
            cause: `"${key}" holds hooks that may guard permissions, outside "hooks".`,
            remedy: 'Move them into "hooks", or out of this file.',
          },
    );
  }
  return new Set([...events, ...others]);
}
