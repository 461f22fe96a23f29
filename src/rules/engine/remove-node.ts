import type { JsonPath } from '../../../base/syntax/tree';
import { cutsToRemove } from '../../manifests/edit/json-edit';
import { formatOf, type Manifest } from '../../manifests/manifest';
import type { Replacement } from '../rule';

/** The edits of a fix that deletes a key or an item. Only for JSON. */
export function removal({ source, text, root }: Manifest, path: JsonPath): Replacement[] | undefined {
  const cuts = formatOf(source) === 'json' ? cutsToRemove(text, root, path) : [];
  return cuts.length > 0 ? cuts.map((range) => ({ range, text: '' })) : undefined;
}
