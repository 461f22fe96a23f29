// Takes a change back, and keeps what was written into the file since.
import { extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { errorMessage, UserError } from '../../base/errors';
import { isRecord } from '../../base/json';
import { Conflict, mergeSequences, mergeValues } from '../../base/merge';
import { parseJson } from '../../base/syntax/json';
import type { JsonPath, SyntaxFault } from '../../base/syntax/tree';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import { removeValue, setValue } from '../manifests/edit/json-edit';
import { lineBreakOf } from '../manifests/edit/spans';
import { SYNTAXES } from './documents/syntaxes';

const FORMATS: Record<string, keyof typeof SYNTAXES> = { '.json': 'json', '.toml': 'toml', '.md': 'yaml' };

/** A file's text before the change, after it, and now. */
type Texts = Record<'before' | 'after' | 'now', string>;

/** This brings back the very bytes, comments included. But in TOML a line's meaning depends on the lines above it. */
function withLinesMerged({ before, after, now }: Texts, swapsTouching: boolean): string {
  // Each line keeps the break before it, so that the last is like any other.
  const firstBreak = lineBreakOf(now);
  const linesOf = (text: string): string[] => (firstBreak + text).split(/(?=\r\n|(?<!\r)\n)/);
  return mergeSequences(linesOf(after), linesOf(before), linesOf(now), { swapsTouching })
    .join('')
    .replace(/^\r?\n/, '');
}

/** For JSON, in which both edits may be on one line. */
function withJsonValue(text: string, path: JsonPath, present: unknown, intended: unknown): string {
  if (intended === undefined) return removeValue(text, path);
  if (!isRecord(present) || !isRecord(intended)) return setValue(text, path, intended);
  return Object.keys({ ...present, ...intended })
    .filter((key) => !isDeepStrictEqual(present[key], intended[key]))
    .reduce((edited, key) => withJsonValue(edited, [...path, key], present[key], intended[key]), text);
}

/** Neither shows in the value: a trailing comma can void the file, and a comment is the user's. */
function keepsJsonSound(text: string, { before, now }: Texts): boolean {
  const count = (json: string, kind: SyntaxFault['kind']): number =>
    parseJson(json).faults.filter((fault) => fault.kind === kind).length;
  const hasNewComma = count(text, 'trailing-comma') > count(before, 'trailing-comma') + count(now, 'trailing-comma');
  return !hasNewComma && count(text, 'comment') >= count(now, 'comment');
}

/** Works out the value that the file should have, and takes the first way of writing it that reads back as that. */
function revertText(file: string, texts: Texts): string {
  const format = FORMATS[extname(file)];
  if (!format) throw new Conflict();
  const read = (text: string): unknown => {
    try {
      return SYNTAXES[format].read(text);
    } catch (error) {
      const cause = errorMessage(error).split('\n')[0];
      throw new UserError(
        `${file} has a syntax error, so it was left alone. Correct it, and undo again. The parser says: ${cause}`,
      );
    }
  };
  const present = read(texts.now);
  const intended = mergeValues(read(texts.after), read(texts.before), present);
  const ways = [() => texts.now, () => withLinesMerged(texts, false), () => withLinesMerged(texts, true)];
  if (format === 'json') ways.push(() => withJsonValue(texts.now, [], present, intended));
  for (const write of ways) {
    try {
      const text = write();
      if (isDeepStrictEqual(read(text), intended) && (format !== 'json' || keepsJsonSound(text, texts))) return text;
    } catch (error) {
      if (!(error instanceof Conflict || error instanceof UserError)) throw error;
    }
  }
  throw new Conflict();
}

function undo(change: FileChange): FileChange {
  const { file, before = '', after = '' } = change;
  const now = readForEdit(file);
  if (now === change.after) return { ...change, before: now, after: change.before };
  try {
    if (now === undefined) throw new Conflict();
    return { ...change, before: now, after: revertText(file, { before, after, now }) };
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    throw new UserError(
      `${file} has been edited in the same place since, and undoing would lose that. Take that edit back, and undo again.`,
    );
  }
}

/** All files are planned before any is written, so that a move is never half undone. */
export const planUndo = (changes: readonly FileChange[]): { changes: FileChange[] } => ({
  changes: changes.toReversed().map(undo),
});
