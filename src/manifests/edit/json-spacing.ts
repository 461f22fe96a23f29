import type { Node } from 'jsonc-parser';

/** How a file is laid out, so that what we add looks like the rest. */
interface Spacing {
  eol: string;
  indent: string;
  /** The whole document is on one line. */
  inline: boolean;
}

export function spacingOf(text: string, root: Node): Spacing {
  const body = text.slice(root.offset, root.offset + root.length);
  const first = root.children?.[0];
  const indent = first ? indentAt(text, first.offset).slice(indentAt(text, root.offset).length) : '';
  return {
    eol: /\r?\n/.exec(text)?.[0] ?? '\n',
    indent: indent || (/\n([ \t]+)\S/.exec(body)?.[1] ?? '  '),
    inline: first !== undefined && !body.includes('\n'),
  };
}

/** The leading blanks of the line that holds an offset. */
export function indentAt(text: string, offset: number): string {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  return /^[ \t]*/.exec(text.slice(start, offset))?.[0] ?? '';
}

/** The run of white space that ends at an offset. */
export function spaceBefore(text: string, offset: number): string {
  let start = offset;
  while (/\s/.test(text[start - 1] ?? '')) start -= 1;
  return text.slice(start, offset);
}

/** A value, or with a key a property, as it would stand on a line with this margin. */
export function render(value: unknown, key: string | undefined, spacing: Spacing, margin: string): string {
  const label = key === undefined ? '' : `${JSON.stringify(key)}:`;
  if (spacing.inline) return label + JSON.stringify(value);
  return `${label && `${label} `}${JSON.stringify(value, null, spacing.indent).replaceAll('\n', spacing.eol + margin)}`;
}
