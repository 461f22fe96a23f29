import { readdirSync, type Dirent } from 'node:fs';
import type { Position } from '../../contract/findings';
import { linesOf } from '../../base/line-map';
import { MEGABYTE, readBytes } from '../../base/text-file';

const MAX_SOURCE_BYTES = MEGABYTE;
/** Notebooks carry their outputs. */
const MAX_NOTEBOOK_BYTES = 16 * MEGABYTE;

export const SCRIPT_FILES = /\.[cm]?[jt]sx?$/;
export const SCRIPT_IMPORT = /\b(?:from|import|require)[\s(]{0,20}['"]([^'"\n]{1,300})['"]/g;
export const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];
export const isPython = (file: string): boolean => /\.pyi?$/.test(file);

/** A source file's text, or undefined when it is missing. Bytes that aren't UTF-8 don't stop a check. */
export function readSource(file: string): string | undefined {
  const bytes = readBytes(file, file.endsWith('.ipynb') ? MAX_NOTEBOOK_BYTES : MAX_SOURCE_BYTES);
  return bytes && new TextDecoder().decode(bytes);
}

/** Undefined also for a file that is too large or cannot be read. */
export function readableSource(file: string): string | undefined {
  try {
    return readSource(file);
  } catch {
    return undefined;
  }
}

/** The position of a line and column that count from 1. */
export const positionAt = (line: number, column: number): Position => ({
  line: Math.max(line - 1, 0),
  character: Math.max(column - 1, 0),
});

/** The same for a column that counts code points, of which an emoji is one and not two. */
export function codePointPosition(lines: readonly string[], line: number, column: number): Position {
  const text = lines[line - 1];
  if (text === undefined) return positionAt(line, column);
  return positionAt(
    line,
    Array.from(text)
      .slice(0, Math.max(column - 1, 0))
      .join('').length + 1,
  );
}

export function bytePosition(text: string, offset: number): Position {
  const lines = linesOf(Buffer.from(text).toString('utf8', 0, offset));
  return { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 };
}

/** The lines of each cell of a Jupyter notebook. */
export function notebookCells(text: string): string[][] {
  try {
    const { cells } = JSON.parse(text) as { cells: { source: string | string[] }[] };
    return cells.map(({ source }) => linesOf([source].flat().join('')));
  } catch {
    return [];
  }
}

export function listFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
