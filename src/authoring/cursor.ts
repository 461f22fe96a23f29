import { getLocation } from 'jsonc-parser';
import { eventNamed } from '../../hosts/files/judge';
import { hosts, layoutOf } from '../../hosts/hosts';
import type { Manifest } from '../manifests/manifest';
import type { Range } from '../../base/syntax/tree';

/** Where in a hook file's structure someone is typing. It is read from the text, which is rarely whole just then. */
export interface Cursor {
  /** `lone-handler`: one that stands in no group, and so has the matcher too. */
  level: 'events' | 'group' | 'handler' | 'lone-handler';
  event: string;
  /** The field whose value is being typed. Absent while a key is. */
  field?: string;
  /** The key or value so far, with its quotes. */
  token: Range;
}

function cursorOf(keys: string[], field: string | undefined, token: Range): Cursor | undefined {
  const [top, event = '', inner, ...deeper] = keys;
  const level = (['events', 'group', 'handler'] as const)[keys.length - 1];
  if (top !== 'hooks' || !level || deeper.length > 0 || (inner ?? 'hooks') !== 'hooks') return undefined;
  return { level, event, field, token };
}

function wordAround(text: string, offset: number): Range {
  const before = /["']?[\w-]{0,80}$/.exec(text.slice(Math.max(0, offset - 81), offset))?.[0] ?? '';
  const after = /^[\w-]{0,80}["']?/.exec(text.slice(offset, offset + 81))?.[0] ?? '';
  return { start: offset - before.length, end: offset + after.length };
}

function inJson(text: string, offset: number): Cursor | undefined {
  const { path, isAtPropertyKey, previousNode: node } = getLocation(text, offset);
  const isInNode = node && node.offset <= offset && offset <= node.offset + node.length;
  const token = isInNode ? { start: node.offset, end: node.offset + node.length } : wordAround(text, offset);
  const keys = path.filter((step) => typeof step === 'string');
  if (typeof path.at(-1) === 'number' && keys.at(-1) !== 'args') return undefined;
  return cursorOf(keys.slice(0, -1), isAtPropertyKey ? undefined : keys.at(-1), token);
}

function valueToken(line: string, lead: string, text: string, offset: number): Range {
  const start = offset - line.length + lead.length;
  return { start, end: offset + (/^[^\r\n]*/.exec(text.slice(offset))?.[0].trimEnd().length ?? 0) };
}

function inYaml(text: string, offset: number): Cursor | undefined {
  const lines = text.slice(0, offset).split(/\r?\n/);
  const line = lines.pop() ?? '';
  if (lines.filter((earlier) => earlier.startsWith('---')).length !== 1) return undefined;
  const keyColumn = (of: string): number => /^[\s-]*/.exec(of)?.[0].length ?? 0;
  const keys: string[] = [];
  let column = keyColumn(line);
  for (const earlier of lines.toReversed()) {
    const key = /^[\s-]*(\w+):/.exec(earlier)?.[1];
    if (key === undefined || keyColumn(earlier) >= column) continue;
    keys.unshift(key);
    column = keyColumn(earlier);
  }
  const [lead, field] = /^[\s-]*(\w+):\s+/.exec(line) ?? [];
  return cursorOf(keys, field, lead ? valueToken(line, lead, text, offset) : wordAround(text, offset));
}

function inToml(text: string, offset: number): Cursor | undefined {
  const lines = text.slice(0, offset).split(/\r?\n/);
  const line = lines.pop() ?? '';
  if (/^\s*\[\[hooks\.\w*$/.test(line)) return cursorOf(['hooks'], undefined, wordAround(text, offset));
  const table = /^\s*\[\[([\w.]+)\]\]/.exec(lines.findLast((earlier) => /^\s*\[/.test(earlier)) ?? '')?.[1];
  const [lead, field] = /^\s*(\w+)\s*=\s*/.exec(line) ?? [];
  return cursorOf(
    table?.split('.') ?? [],
    field,
    lead ? valueToken(line, lead, text, offset) : wordAround(text, offset),
  );
}

export function cursorAt({ source, text, problems, hooks }: Manifest, offset: number): Cursor | undefined {
  // The JSON reader recurses, and a file that gave no tree may be nested too deeply for it.
  if (problems.some(({ kind }) => kind === 'unreadable-file')) return undefined;
  const layout = layoutOf(source);
  const cursor = { json: inJson, yaml: inYaml, toml: inToml }[layout.format](text, offset);
  if (!cursor) return undefined;
  const isInGroup = hooks.some(({ group }) => group && group.range.start < offset && offset < group.range.end);
  const isLone = cursor.level === 'group' && layout.entries.includes('handlers') && !isInGroup;
  const event = eventNamed(hosts[source.host], layout, cursor.event)?.name ?? cursor.event;
  return { ...cursor, event, level: isLone ? 'lone-handler' : cursor.level };
}
