import { isDeepStrictEqual } from 'node:util';
import type { Row } from './row';

const keysOf = (rows: readonly Row[] = []): string[] => rows.map(({ key }) => key);
const surfaceOf = (row: Row): object => ({ ...row, children: keysOf(row.children) });

/** Brings shown rows up to date in place, and gives those to draw again; undefined when the list itself differs. */
export function reconcile(shown: readonly Row[], fresh: readonly Row[]): Row[] | undefined {
  if (!isDeepStrictEqual(keysOf(shown), keysOf(fresh))) return undefined;
  return shown.flatMap((row, index) => {
    const next = fresh[index] ?? row;
    if (isDeepStrictEqual(surfaceOf(row), surfaceOf(next)))
      return reconcile(row.children ?? [], next.children ?? []) ?? [];
    return Object.assign(row, next);
  });
}
