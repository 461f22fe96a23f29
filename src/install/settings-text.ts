// Puts our entries into a settings file's text, and takes them out again.
import { isRecord } from '../../base/json';
import { ourHandlers, type RegisteredHandler } from '../../contract/registration';
import {
  appendItem,
  removeValue,
  setSource,
  setValue,
  sourceAt,
  valueAt,
  type JsonPath,
} from '../manifests/edit/json-edit';
import type { Entry } from '../../hosts/wire';

/**
 * The empty things that a file held before we filled them, as written, by dotted path ('' is the whole file).
 * Everything else about an install can be undone from the text alone.
 */
export type Blanks = Record<string, string>;

const OWN_FIELDS = ['command', 'timeout', 'async', 'asyncRewake'] as const;

const isEmpty = (value: unknown): boolean =>
  value === null || ((Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0);
const groupPath = ({ event, groupIndex }: RegisteredHandler): JsonPath => ['hooks', event, groupIndex];
const handlerPath = (found: RegisteredHandler): JsonPath => [...groupPath(found), 'hooks', found.handlerIndex];

export function handlersIn(text: string | undefined): RegisteredHandler[] {
  return text?.trim() ? ourHandlers(JSON.parse(text)) : [];
}

export function blanksIn(text: string | undefined): Blanks {
  if (text === undefined) return {};
  if (text.trim() === '' || isEmpty(valueAt(text, []))) return { '': text };
  const hooks = valueAt(text, ['hooks']);
  const paths = [['hooks'], ...Object.keys(isRecord(hooks) ? hooks : {}).map((event) => ['hooks', event])];
  return Object.fromEntries(
    paths.filter((path) => isEmpty(valueAt(text, path))).map((path) => [path.join('.'), sourceAt(text, path) ?? '']),
  );
}

function tidy(text: string, path: string[], blanks: Blanks): string {
  if (!isEmpty(valueAt(text, path))) return text;
  const original = blanks[path.join('.')];
  return original !== undefined && /^(null|\[\s*\]|\{\s*\})$/.test(original)
    ? setSource(text, path, original)
    : removeValue(text, path);
}

function removeHandlers(text: string, handlers: RegisteredHandler[], blanks: Blanks): string {
  // From the end, so that the indexes of the rest hold.
  return handlers.reduceRight((edited, found) => {
    const siblings = valueAt(edited, [...groupPath(found), 'hooks']) as unknown[];
    const without = removeValue(edited, siblings.length === 1 ? groupPath(found) : handlerPath(found));
    return tidy(without, ['hooks', found.event], blanks);
  }, text);
}

/** Field by field, so that whatever else the handler holds, such as a pause, stays. */
function updateHandler(text: string, found: RegisteredHandler, { handler }: Entry): string {
  return OWN_FIELDS.filter((field) => found.handler[field] !== handler[field]).reduce((edited, field) => {
    const path = [...handlerPath(found), field];
    return handler[field] === undefined ? removeValue(edited, path) : setValue(edited, path, handler[field]);
  }, text);
}

/** New groups go last and existing ones stay in place, since Codex's trust depends on position. */
export function withRegistration(text: string, entries: Entry[], blanks: Blanks): string {
  let edited = text;
  const spare = new Set(handlersIn(text));
  for (const entry of entries) {
    const { event, matcher, handler } = entry;
    const found = [...spare].find((candidate) => candidate.event === event && candidate.matcher === matcher);
    if (found) spare.delete(found);
    edited = found
      ? updateHandler(edited, found, entry)
      : appendItem(edited, ['hooks', event], { ...(matcher && { matcher }), hooks: [handler] });
  }
  return removeHandlers(edited, [...spare], blanks);
}

/** Undefined when nothing is left of a file that we made. */
export function withoutRegistration(text: string, blanks: Blanks): string | undefined {
  const handlers = handlersIn(text);
  if (handlers.length === 0) return text;
  const edited = tidy(removeHandlers(text, handlers, blanks), ['hooks'], blanks);
  if (!isEmpty(valueAt(edited, []))) return edited;
  return /^\s*(\{\s*\}\s*)?$/.test(blanks[''] ?? '') ? blanks[''] : undefined;
}

/** Whether the registered handlers are exactly these entries. */
export function matchesRegistration(handlers: RegisteredHandler[], entries: Entry[]): boolean {
  const same = (entry: Entry, found: RegisteredHandler): boolean =>
    found.event === entry.event &&
    found.matcher === entry.matcher &&
    OWN_FIELDS.every((field) => found.handler[field] === entry.handler[field]);
  return handlers.length === entries.length && entries.every((entry) => handlers.some((found) => same(entry, found)));
}
