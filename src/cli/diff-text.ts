import { createTwoFilesPatch } from 'diff';
import type { FileChange } from '../manifests/edit/file-change';
import { displayPath } from './terminal';

/** A change as a unified diff, without the library's banner. */
export function diffText({ file, before = '', after = '' }: FileChange, cwd: string): string {
  const name = displayPath(file, cwd);
  return createTwoFilesPatch(name, name, before, after).replace(/^(Index: .*\n)?=+\n|\r(?=\n)/g, '');
}
