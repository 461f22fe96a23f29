import { withReplacements, type JsonPath, type TreeNode } from '../../../base/syntax/tree';
import * as json from '../../manifests/edit/json-edit';
import type { DocumentEdits } from '../../manifests/edit/spans';
import { tomlEdits } from '../../manifests/edit/toml-edit';
import { yamlEdits } from '../../manifests/edit/yaml-edit';

/** Edits of one file format. Each changes only the bytes meant, and gives back the whole text. */
export interface Syntax {
  set(text: string, root: TreeNode | undefined, path: JsonPath, value: unknown): string;
  append(text: string, root: TreeNode | undefined, path: JsonPath, item: unknown): string;
  remove(text: string, root: TreeNode | undefined, path: JsonPath): string;
  read(text: string): unknown;
}

const jsonSyntax: Syntax = {
  set: (text, _root, path, value) => json.setValue(text, path, value),
  append: (text, _root, path, item) => json.appendItem(text, path, item),
  remove: (text, _root, path) => json.removeValue(text, path),
  read: (text) => (text.trim() === '' ? {} : json.valueAt(text, [])),
};

const syntaxOf = (edits: DocumentEdits): Syntax => ({
  set: (text, ...place) => withReplacements(text, edits.set(text, ...place)),
  append: (text, ...place) => withReplacements(text, edits.append(text, ...place)),
  remove: (text, ...place) => withReplacements(text, edits.remove(text, ...place)),
  read: (text) => edits.read(text),
});

export const SYNTAXES = { json: jsonSyntax, toml: syntaxOf(tomlEdits), yaml: syntaxOf(yamlEdits) };
