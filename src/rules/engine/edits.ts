// Turns a change of a file's values into replacements in its text, in whichever format it is written.
import { onceFor } from '../../../base/memo';
import { itemsOf, membersOf, nodeAt, type JsonPath, type Replacement, type TreeNode } from '../../../base/syntax/tree';
import { cutsToRemove } from '../../manifests/edit/json-edit';
import { indentAt } from '../../manifests/edit/json-spacing';
import { breakTo, lineBreakOf, prependToCommaList, sparingComments, type Edits } from '../../manifests/edit/spans';
import { tomlEdits } from '../../manifests/edit/toml-edit';
import { yamlEdits } from '../../manifests/edit/yaml-edit';
import { formatOf, type Change, type Manifest } from '../../manifests/manifest';

const jsonEdits: Edits = {
  replace(text, root, path, values) {
    const range = nodeAt(root, path)?.range;
    const old = range && text.slice(range.start, range.end);
    // A comment cannot be carried over.
    if (!old || /\/[/*]/.test(old.replace(/"(?:\\.|[^"\\])*"/g, ''))) return [];
    const written = (value: unknown): string => {
      if (!old.includes('\n')) return JSON.stringify(value);
      const margin = indentAt(text, range.start);
      const unit = /\n([ \t]+)/.exec(text)?.[1] ?? '  ';
      return JSON.stringify(value, null, unit).replaceAll('\n', lineBreakOf(text) + margin);
    };
    return [{ range, text: values.map(written).join(`,${breakTo(text, range.start) ?? ''}`) }];
  },
  insert(text, root, path, value) {
    const parent = nodeAt(root, path.slice(0, -1));
    const [first] = membersOf(parent);
    const colon =
      first && text.startsWith(':', first.keyRange.end) && text[first.keyRange.end + 1] !== ' ' ? ':' : ': ';
    return parent
      ? [prependToCommaList(text, parent, JSON.stringify(path.at(-1)) + colon + JSON.stringify(value))]
      : [];
  },
  remove: (text, root, path) => cutsToRemove(text, root, path).map((range) => ({ range, text: '' })),
};

const FORMATS = { json: jsonEdits, toml: tomlEdits, yaml: yamlEdits };

const pathsIn = onceFor(({ root }: Manifest): Map<TreeNode, JsonPath> => {
  const paths = new Map<TreeNode, JsonPath>();
  const visit = (node: TreeNode, path: JsonPath): void => {
    paths.set(node, path);
    for (const { key, value } of membersOf(node)) visit(value, [...path, key]);
    itemsOf(node).forEach((item, index) => visit(item, [...path, index]));
  };
  if (root) visit(root, []);
  return paths;
});

/** Undefined unless every part of the change can be made. */
export function editsOf(manifest: Manifest, { edits, remove, writes = [] }: Change): Replacement[] | undefined {
  const { text, root, breaks = [] } = manifest;
  // Values are written from the tree, which for broken text is a guess.
  if (breaks.length > 0 && (remove || writes.length > 0)) return undefined;
  const format = FORMATS[formatOf(manifest.source)];
  const parts = writes.map((write) => {
    const path = pathsIn(manifest).get(write.node);
    if (!path) return [];
    return 'key' in write
      ? format.insert(text, root, [...path, write.key], write.value)
      : format.replace(text, root, path, write.values);
  });
  const cuts = remove && format.remove(text, root, remove);
  // What is only moved has not lost its reason.
  const isMove = writes.length > 0 && format !== jsonEdits;
  if (cuts) parts.push(isMove ? cuts.map((cut) => sparingComments(text, cut)) : cuts);
  if (edits) parts.push(edits);
  return parts.every((part) => part.length > 0) ? parts.flat() : undefined;
}

/** The edits of a fix that deletes a key or an item. */
export const removal = (manifest: Manifest, path: JsonPath): Replacement[] | undefined =>
  editsOf(manifest, { remove: path });
