// Instances of a script's own classes, and the arguments of its functions.
import { derived, memberOf, merged, NOTHING, object, type Call, type ObjectValue, type Value } from '../values';
import type { Evaluator } from './evaluator';

/** Names the argument that holds further named arguments, which are not known one by one. */
export const OTHERS = '**';

/** Named arguments as a dictionary. */
export function dictionaryOf(named: ReadonlyMap<string, Value>, without: readonly string[] = []): ObjectValue {
  return object(
    [...named].filter(([name]) => name !== OTHERS && !without.includes(name)),
    named.get(OTHERS),
  );
}

/** What an instance holds, without its methods. */
export function dataOf(instance: Value): Value {
  if (instance.kind !== 'object') return derived(instance);
  return { ...instance, members: new Map([...instance.members].filter(([, { value }]) => value.kind !== 'function')) };
}

/** A class of a package, such as pydantic's, may rename its fields. */
const takesFields = ({ rest }: ObjectValue): boolean =>
  !rest || (rest.kind === 'library' && rest.name.startsWith('typing.'));

export function instantiate(evaluator: Evaluator, type: ObjectValue, call: Call): Value {
  const self = merged([type]);
  const setUp = memberOf(self, '__init__') ?? memberOf(self, 'constructor');
  if (setUp) {
    evaluator.call(setUp, { ...call, self });
  } else if (type.fields?.length && takesFields(type)) {
    self.rest = undefined;
    // What is spread in may hold any field, so no default is sure.
    if (call.named.has(OTHERS)) for (const name of type.fields) self.members.delete(name);
    const given = type.fields
      .slice(0, call.args.length)
      .map((name, index) => [name, call.args[index] ?? NOTHING] as const);
    merged([object(given), dictionaryOf(call.named)], self);
    const finish = memberOf(self, '__post_init__');
    if (finish) evaluator.call(finish, { ...call, args: [], self });
  } else if (call.args.length > 0 || call.named.size > 0) {
    self.rest = derived(...call.args, ...call.named.values());
  }
  return self;
}

/** A method stays with the object that it was taken from, and a getter is run. */
export function boundTo(self: ObjectValue, member: Value, call: Omit<Call, 'self'>): Value {
  if (member.kind !== 'function' || !member.role) return member;
  if (member.role === 'getter') return member.call({ ...call, self });
  return { kind: 'function', call: (later) => member.call({ ...later, self }) };
}
