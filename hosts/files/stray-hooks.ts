import { memberOf, membersOf, valueOf, type Member, type ObjectNode } from '../../base/syntax/tree';
import { nearMiss } from '../../base/near-miss';
import type { Judge } from './judge';
import type { Wording } from './manifest';

export interface Strictness {
  /** Top-level keys that are not searched. */
  skip?: readonly string[];
  /** Any stray costs the file. Otherwise only one that may guard permissions does. */
  refusesAny?: boolean;
  isGuard?: (member: Member) => boolean;
}

const asObject = (members: Member[]): object =>
  Object.fromEntries(members.map(({ key, value }) => [key, valueOf(value)]));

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
  const events = outside.filter(
    (member) =>
      judge.eventOf(member.key) && (member.value.type === 'array' || member.value.type === 'object' || isGuard(member)),
  );
  if (lacksHooks && events.length > 0) {
    // One missing wrapper is one fault, however many events it leaves outside.
    const wrapped = {
      ...asObject(membersOf(root).filter((member) => !events.includes(member))),
      hooks: asObject(events),
    };
    const correction = judge.rewrite(root, wrapped, 'Move the events into "hooks"');
    report(events, {
      cause: 'Events are read only inside "hooks".',
      remedy: 'Wrap them in "hooks": { … }.',
      correction,
    });
  } else {
    for (const event of events)
      report([event], { cause: `${event.key} stands outside "hooks".`, remedy: 'Move it inside.' });
  }

  const others = outside.filter((member) => !judge.eventOf(member.key) && (isSlip(member) || isGuard(member)));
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
