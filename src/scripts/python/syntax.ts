// Lezer's tree of a Python file, as plain objects.
import type { TreeCursor } from '@lezer/common';
import { parser } from '@lezer/python';

export interface Syntax {
  name: string;
  from: number;
  to: number;
  children: Syntax[];
  /** An error lies in it, outside any nested block. */
  isBroken: boolean;
}

function syntaxAt(cursor: TreeCursor, errors: number[]): Syntax {
  const { type, from, to } = cursor;
  const syntax: Syntax = { name: type.name, from, to, children: [], isBroken: type.isError };
  if (syntax.isBroken) errors.push(syntax.from);
  if (!cursor.firstChild()) return syntax;
  do {
    const child = syntaxAt(cursor, errors);
    if (child.name !== 'Comment') syntax.children.push(child);
    syntax.isBroken ||= child.isBroken && child.name !== 'Body';
  } while (cursor.nextSibling());
  cursor.parent();
  return syntax;
}

/** The runs of nodes between separators. */
export function groups(nodes: Syntax[], separator = ','): Syntax[][] {
  const runs: Syntax[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs.filter((run) => run.length > 0);
}

export const inside = (syntax: Syntax | undefined): Syntax[] => syntax?.children.slice(1, -1) ?? [];
export const childNamed = ({ children }: Syntax, name: string): Syntax | undefined =>
  children.find((child) => child.name === name);

/** The parser knows neither a bare `yield` nor `with (a / b).open()`. These stand-ins keep each offset. */
const withoutGaps = (text: string): string =>
  text.replace(/^([ \t]*)yield(?=\r?$)/gm, '$1pass ').replace(/\bwith (?=\(.{0,200}\)\.\w.{0,200}:\r?$)/gm, 'with+');

/** `errors` are the offsets at which the parser stumbled. */
export function syntaxOf(text: string): { syntax: Syntax; errors: number[] } {
  const errors: number[] = [];
  return { syntax: syntaxAt(parser.parse(withoutGaps(text)).cursor(), errors), errors };
}
