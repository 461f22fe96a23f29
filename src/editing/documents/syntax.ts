import type { JsonPath, TreeNode } from '../../../base/syntax/tree';

/** Edits of one file format. Each changes only the bytes meant, and gives back the whole text. */
export interface Syntax {
  /** Sets a key of an existing object. */
  set(text: string, root: TreeNode | undefined, path: JsonPath, value: unknown): string;
  /** Adds to an existing list. */
  append(text: string, root: TreeNode | undefined, path: JsonPath, item: unknown): string;
  remove(text: string, root: TreeNode | undefined, path: JsonPath): string;
  /** The value of the whole text, read apart from the tree, to check an edit against. Throws on bad syntax. */
  read(text: string): unknown;
}
