// Takes a change back, and keeps what was written into the file since.
import { isDeepStrictEqual } from 'node:util';
import { applyPatch, structuredPatch } from 'diff';
import { errorMessage, UserError } from '../../base/errors';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import { removeValue, setValue } from '../manifests/edit/json-edit';
import { type JsonPath } from '../../base/syntax/tree';

/** One value before the change, after it, and now. */
type Versions<Value> = [before: Value, after: Value, now: Value];
type JsonObject = Record<string, unknown> | undefined;

const isObjectOrAbsent = (value: unknown): value is JsonObject =>
  value === undefined || (typeof value === 'object' && value !== null && !Array.isArray(value));

/** Undefined when a value that the change touched has changed again. */
function revertValue(text: string, path: JsonPath, versions: Versions<unknown>): string | undefined {
  const [before, after, now] = versions;
  if (isDeepStrictEqual(before, after) || isDeepStrictEqual(before, now)) return text;
  if (
    path.length > 0 &&
    isDeepStrictEqual(after, now) &&
    (before === undefined || now === undefined || Array.isArray(now) || typeof now !== 'object')
  )
    return before === undefined ? removeValue(text, path) : setValue(text, path, before);
  if (now === undefined || !isObjectOrAbsent(before) || !isObjectOrAbsent(after) || !isObjectOrAbsent(now))
    return undefined;
  let reverted: string | undefined = text;
  for (const key of Object.keys({ ...before, ...after }))
    reverted &&= revertValue(reverted, [...path, key], [before?.[key], after?.[key], now[key]]);
  return reverted;
}

function revertText({ file, before = '', after = '' }: FileChange, now: string): string | undefined {
  if (!file.endsWith('.json')) {
    return applyPatch(now, structuredPatch('', '', after, before, undefined, undefined, { context: 1 })) || undefined;
  }
  const parsed = (text: string): unknown => {
    try {
      return JSON.parse(text.trim() || '{}');
    } catch (error) {
      throw new UserError(`${file} is not valid JSON, so it was left alone: ${errorMessage(error)}. Correct it first.`);
    }
  };
  return revertValue(now, [], [parsed(before), parsed(after), parsed(now)]);
}

/** All files are planned before any is written, so that a move is never half undone. */
export function planUndo(changes: readonly FileChange[]): { changes: FileChange[] } {
  const undo = (change: FileChange): FileChange => {
    const now = readForEdit(change.file);
    if (now === change.after) return { ...change, before: now, after: change.before };
    const after = now === undefined ? undefined : revertText(change, now);
    if (after !== undefined) return { ...change, before: now, after };
    throw new UserError(
      `${change.file} has changed in the same place since, and undoing would lose that. Undo the later change first.`,
    );
  };
  return { changes: changes.toReversed().map(undo) };
}
