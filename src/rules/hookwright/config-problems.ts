import type { ConfigProblem } from '../../../contract/config-file';
import { memberOf, nodeAt, type JsonPath, type Range } from '../../../base/syntax/tree';
import type { ConfigContext } from '../rule';

export const problemsOfKind = ({ problems }: ConfigContext, ...kinds: ConfigProblem['kind'][]): ConfigProblem[] =>
  problems.filter(({ kind }) => kinds.includes(kind));

/** The value at a path, or the nearest one above it that exists. */
export function valueRange({ root }: ConfigContext, path: JsonPath): Range {
  const nodes = [root, ...path.map((_, index) => nodeAt(root, path.slice(0, index + 1)))];
  return nodes.findLast(Boolean)?.range ?? { start: 0, end: 0 };
}

export function keyRange(context: ConfigContext, path: JsonPath): Range {
  return memberOf(nodeAt(context.root, path.slice(0, -1)), String(path.at(-1)))?.keyRange ?? valueRange(context, path);
}
