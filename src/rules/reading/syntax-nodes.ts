import { forEachChild } from '../../../base/shell/shell.bundle';

export type SyntaxNode = Parameters<typeof forEachChild>[0];

/** Every node of a tree, outermost first and without recursion: a hook may nest deeply. */
export function nodesIn(root: SyntaxNode | undefined): SyntaxNode[] {
  const nodes = root ? [root] : [];
  for (const node of nodes) forEachChild(node, (child) => nodes.push(child));
  return nodes;
}
