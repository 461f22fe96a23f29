// Puts our entries into a settings file's text, and takes them out again.
import { isDeepStrictEqual } from 'node:util';
import { asList, isRecord } from '../../base/json';
import { ourHandlers, type RegisteredHandler } from '../../contract/registration';
import type { JsonPath } from '../../base/syntax/tree';
import type { Layout } from '../../hosts/files/layout';
import { appendItem, removeValue, setSource, setValue, sourceAt, valueAt } from '../manifests/edit/json-edit';
import type { Entry } from '../../hosts/wire';

/**
 * The empty things that a file held before we filled them, as written, by dotted path ('' is the whole file).
 * Everything else about an install can be undone from the text alone.
 */
export type Blanks = Record<string, string>;

type Arrangement = Pick<Layout, 'entries' | 'skeleton'>;

/** Ours to remove from a handler whose entry no longer has them. */
const BACKGROUND_FIELDS = ['async', 'asyncRewake'];

/** A container with a comment in it is not empty. */
const isEmpty = (source = ''): boolean => /^(null|\[\s*\]|\{\s*\})$/.test(source);
const entryPath = ({ event, entryIndex }: RegisteredHandler): JsonPath => ['hooks', event, entryIndex];
const handlerPath = (found: RegisteredHandler): JsonPath =>
  found.handlerIndex === undefined ? entryPath(found) : [...entryPath(found), 'hooks', found.handlerIndex];

/** What a file of ours holds besides its hooks. */
const headerOf = ({ skeleton: { hooks: _hooks, ...header } = {} }: Arrangement): Record<string, unknown> => header;

/** Whether a file holds nothing of the user's, not even a comment. */
const isBare = (text: string, layout: Arrangement): boolean =>
  ['', '{}', JSON.stringify(headerOf(layout))].includes(text.replace(/\s/g, ''));

/** Gives a new or bare file what its host wants beside the hooks, such as a version. */
export function withHeader(text: string, layout: Arrangement): string {
  const header = isBare(text, layout) ? Object.entries(headerOf(layout)) : [];
  return header.reduce((edited, [key, value]) => setValue(edited, [key], value), text);
}

export function handlersIn(text: string | undefined): RegisteredHandler[] {
  return text?.trim() ? ourHandlers(valueAt(text, [])) : [];
}

export function blanksIn(text: string | undefined, layout: Arrangement): Blanks {
  if (text === undefined) return {};
  if (isBare(text, layout)) return { '': text };
  const hooks = valueAt(text, ['hooks']);
  const paths = [['hooks'], ...Object.keys(isRecord(hooks) ? hooks : {}).map((event) => ['hooks', event])];
  const sources = paths.map((path) => [path.join('.'), sourceAt(text, path) ?? ''] as const);
  return Object.fromEntries(sources.filter(([, source]) => isEmpty(source)));
}

function tidy(text: string, path: string[], blanks: Blanks): string {
  if (!isEmpty(sourceAt(text, path))) return text;
  const original = blanks[path.join('.')];
  return original !== undefined && isEmpty(original) ? setSource(text, path, original) : removeValue(text, path);
}

function removeHandlers(text: string, handlers: RegisteredHandler[], blanks: Blanks): string {
  // From the end, so that the indexes of the rest hold.
  return handlers.reduceRight((edited, found) => {
    const isAlone = asList(valueAt(edited, [...entryPath(found), 'hooks'])).length <= 1;
    const without = removeValue(edited, isAlone ? entryPath(found) : handlerPath(found));
    return tidy(without, ['hooks', found.event], blanks);
  }, text);
}

const differingFields = (found: RegisteredHandler, { handler }: Entry): string[] =>
  [...new Set([...Object.keys(handler), ...BACKGROUND_FIELDS])].filter(
    (field) => !isDeepStrictEqual(found.handler[field], handler[field]),
  );

const standsFor = (found: RegisteredHandler, entry: Entry): boolean =>
  found.event === entry.event && found.matcher === entry.matcher;

/** Field by field, so that whatever else the handler holds, such as a pause, stays. */
function updateHandler(text: string, found: RegisteredHandler, entry: Entry): string {
  return differingFields(found, entry).reduce((edited, field) => {
    const [path, value] = [[...handlerPath(found), field], entry.handler[field]];
    return value === undefined ? removeValue(edited, path) : setValue(edited, path, value);
  }, text);
}

/** New entries go last and existing ones stay in place, since a host's trust may depend on position. */
export function withRegistration(text: string, entries: Entry[], blanks: Blanks, layout: Arrangement): string {
  let edited = entries.length > 0 ? withHeader(text, layout) : text;
  const spare = new Set(handlersIn(text));
  const isRead = ({ handlerIndex }: RegisteredHandler): boolean =>
    layout.entries.includes(handlerIndex === undefined ? 'handlers' : 'groups');
  for (const entry of entries) {
    const { event, matcher, handler } = entry;
    const found = [...spare].find((candidate) => standsFor(candidate, entry) && isRead(candidate));
    if (found) spare.delete(found);
    const body = layout.entries[0] === 'groups' ? { hooks: [handler] } : handler;
    edited = found
      ? updateHandler(edited, found, entry)
      : appendItem(edited, ['hooks', event], { ...(matcher && { matcher }), ...body });
  }
  return removeHandlers(edited, [...spare], blanks);
}

/** Undefined when nothing is left of a file that we made. */
export function withoutRegistration(text: string, blanks: Blanks, layout: Arrangement): string | undefined {
  const handlers = handlersIn(text);
  if (handlers.length === 0) return text;
  const edited = tidy(removeHandlers(text, handlers, blanks), ['hooks'], blanks);
  if (!isBare(edited, layout)) return edited;
  return isBare(blanks[''] ?? '', layout) ? blanks[''] : undefined;
}

/** Whether the registered handlers are exactly these entries. */
export function matchesRegistration(handlers: RegisteredHandler[], entries: Entry[]): boolean {
  const isRegistered = (entry: Entry): boolean =>
    handlers.some((found) => standsFor(found, entry) && differingFields(found, entry).length === 0);
  return handlers.length === entries.length && entries.every(isRegistered);
}
