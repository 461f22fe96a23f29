import { createTwoFilesPatch } from 'diff';
import type { FileChange } from '../manifests/edit/file-change';
import { displayPath } from '../../base/paths';

/** Finding a diff costs the square of its length. */
const MAX_CHANGED_LINES = 5000;

/** A change as a unified diff, without the library's banner. */
export function diffText({ file, before = '', after = '' }: FileChange, cwd: string): string {
  const name = displayPath(file, cwd);
  const patch = createTwoFilesPatch(name, name, before, after, undefined, undefined, {
    maxEditLength: MAX_CHANGED_LINES,
  });
  return (
    patch?.replace(/^(Index: .*\n)?=+\n|\r(?=\n)/g, '') ??
    `Over ${MAX_CHANGED_LINES} lines of ${name} change: too many to show.\n`
  );
}
