import { formatOf, type Manifest } from '../../manifests/manifest';
import { nodeAt, type JsonPath, type Range } from '../../../base/syntax/tree';
import type { Replacement } from '../rule';

/** The edit that deletes a key or an item of a JSON file together with its comma. */
export function removal({ source, root }: Manifest, path: JsonPath): Replacement[] | undefined {
  const parent = nodeAt(root, path.slice(0, -1));
  const step = path.at(-1);
  if (formatOf(source) !== 'json' || (parent?.type !== 'array' && parent?.type !== 'object')) return undefined;
  const index = parent.type === 'array' ? Number(step) : parent.members.findLastIndex(({ key }) => key === step);
  const rangeAt = (position: number): Range | undefined => {
    if (parent.type === 'array') return parent.items[position]?.range;
    const member = parent.members[position];
    return member && { start: member.keyRange.start, end: member.value.range.end };
  };
  const [previous, own, next] = [rangeAt(index - 1), rangeAt(index), rangeAt(index + 1)];
  if (!own) return undefined;
  if (previous) return [{ range: { start: previous.end, end: own.end }, text: '' }];
  if (next) return [{ range: { start: own.start, end: next.start }, text: '' }];
  return [{ range: { start: parent.range.start + 1, end: parent.range.end - 1 }, text: '' }];
}
