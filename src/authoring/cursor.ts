import { createScanner, getLocation } from 'jsonc-parser';
import { eventNamed } from '../../hosts/files/judge';
import { hosts, layoutOf } from '../../hosts/hosts';
import type { Manifest } from '../manifests/manifest';
import type { Range } from '../../base/syntax/tree';

/** Where in a hook file's structure someone is typing. It is read from the text, which is rarely whole just then. */
export interface Cursor {
  /** `lone-handler`: one that stands in no group, and so has the matcher too. */
  level: 'file' | 'events' | 'group' | 'handler' | 'lone-handler';
  event: string;
  /** The field whose value is being typed. Absent while a key is. */
  field?: string;
  /** A whole group or handler is to be written here: between a list's brackets, or as the first of a YAML block. */
  item?: 'inline' | 'block';
  /** The key or value so far, with its quotes. */
  token: Range;
  /** Where the value before this one still lacks its comma. */
  commaAt?: number;
}

function cursorOf(keys: string[], rest: Omit<Cursor, 'level' | 'event'>): Cursor | undefined {
  const [top = 'hooks', event = '', inner = 'hooks', ...deeper] = keys;
  const level = (['file', 'events', 'group', 'handler'] as const)[keys.length];
  return top === 'hooks' && inner === 'hooks' && level && deeper.length === 0 ? { level, event, ...rest } : undefined;
}

function wordAround(text: string, offset: number): Range {
  const before = /["']?[\w-]{0,80}$/.exec(text.slice(Math.max(0, offset - 81), offset))?.[0] ?? '';
  const after = /^[\w-]{0,80}["']?/.exec(text.slice(offset, offset + 81))?.[0] ?? '';
  return { start: offset - before.length, end: offset + after.length };
}

/** The end of the value that stands before the one being typed, if no comma parts the two. */
function missingComma(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  let [last, end] = ['', 0];
  for (scanner.scan(); scanner.getTokenOffset() < offset; scanner.scan()) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    const isClosed = /^[[\]{},:]$/.test(token) || (token.startsWith('"') && !scanner.getTokenError());
    if (scanner.getPosition() > offset || (scanner.getPosition() === offset && !isClosed)) break;
    // A string that follows no colon is a key, or in a list of arguments.
    [last, end] = [token.startsWith('"') && last !== ':' ? '' : token, scanner.getPosition()];
  }
  return /^(?:[[{,:]|)$/.test(last) ? undefined : end;
}

function inJson(text: string, offset: number): Cursor | undefined {
  const commaAt = missingComma(text, offset);
  const shift = commaAt === undefined ? 0 : 1;
  const whole = commaAt === undefined ? text : `${text.slice(0, commaAt)},${text.slice(commaAt)}`;
  const { path, isAtPropertyKey, previousNode: node } = getLocation(whole, offset + shift);
  const start = (node?.offset ?? Infinity) - shift;
  const isInNode = node && start <= offset && offset <= start + node.length;
  const typed = isInNode ? { start, end: start + node.length } : wordAround(text, offset);
  const token = { start: Math.max(typed.start, commaAt ?? 0), end: typed.end };
  const keys = path.filter((step) => typeof step === 'string');
  if (path.length === 0) return undefined;
  if (typeof path.at(-1) === 'number' && keys.at(-1) !== 'args')
    return keys.length > 1 && !isInNode ? cursorOf(keys, { item: 'inline', token, commaAt }) : undefined;
  return cursorOf(keys.slice(0, -1), { field: isAtPropertyKey ? undefined : keys.at(-1), token, commaAt });
}

const OPEN_LIST = /^[\s-]*(?:hooks|[A-Z]\w*)\s*[:=]\s*\[\s*$/;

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
  const token = wordAround(text, offset);
  if (field && OPEN_LIST.test(line)) return cursorOf([...keys, field], { item: 'inline', token });
  if (lead) return cursorOf(keys, { field, token: valueToken(line, lead, text, offset) });
  const keyAbove = /(\w+):\s*$/.exec(lines.findLast((earlier) => earlier.trim()) ?? '')?.[1];
  const isFirstItem = keys.length > 1 && keyAbove === keys.at(-1) && !line.includes('-');
  return cursorOf(keys, { item: isFirstItem ? 'block' : undefined, token });
}

function inToml(text: string, offset: number): Cursor | undefined {
  const lines = text.slice(0, offset).split(/\r?\n/);
  const line = lines.pop() ?? '';
  const token = wordAround(text, offset);
  if (/^\s*\[\[hooks\.\w*$/.test(line)) return cursorOf(['hooks'], { token });
  const table = /^\s*\[\[([\w.]+)\]\]/.exec(lines.findLast((earlier) => /^\s*\[/.test(earlier)) ?? '')?.[1];
  if (!table) return undefined;
  const [lead, field] = /^\s*(\w+)\s*=\s*/.exec(line) ?? [];
  if (field && OPEN_LIST.test(line)) return cursorOf([...table.split('.'), field], { item: 'inline', token });
  return cursorOf(table.split('.'), { field, token: lead ? valueToken(line, lead, text, offset) : token });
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
