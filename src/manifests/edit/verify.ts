import { isDeepStrictEqual } from 'node:util';
import { asList } from '../../../base/json';
import type { JsonPath } from '../../../base/syntax/tree';

/** What an edit is meant to do at its path. */
export type Intent = { set: unknown } | { append: readonly unknown[] } | 'remove';

type Container = Record<string | number, unknown>;

/** The copy parts what a YAML alias shares, so an edit that reaches a second place through one is noticed. */
const plainCopy = (value: unknown): Container => JSON.parse(JSON.stringify(value));

/** Throws unless a document's value after an edit is the one before it, with exactly the intended change. */
export function verifyEdit(before: unknown, after: unknown, path: JsonPath, intent: Intent): void {
  const intended = plainCopy({ root: before });
  const steps = ['root', ...path];
  const key = steps.pop() ?? 'root';
  const parent = steps.reduce((container, step) => container[step] as Container, intended);
  if (intent !== 'remove') parent[key] = 'set' in intent ? intent.set : [...asList(parent[key]), ...intent.append];
  else if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
  if (!isDeepStrictEqual(plainCopy({ root: after }), plainCopy(intended))) {
    throw new Error(`The edit of ${path.join('.')} would not give the intended value, so it was not made`);
  }
}
