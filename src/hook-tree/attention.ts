import type { Row } from './row';

const MOST_URGENT_FIRST: readonly Row['attention'][] = ['notice', 'error', 'warning', undefined];

function ranked(rows: readonly Row[]): { row: Row; rank: number }[] {
  const entries = rows.map((row) => {
    const children = row.children && ranked(row.children);
    return {
      row: { ...row, children: children?.map((child) => child.row) },
      rank: Math.min(MOST_URGENT_FIRST.indexOf(row.attention), children?.[0]?.rank ?? Infinity),
    };
  });
  return entries.sort((a, b) => a.rank - b.rank);
}

/** On each level, moves up the rows that need attention or hold one that does. The others keep their order. */
export const attentionFirst = (rows: readonly Row[]): Row[] => ranked(rows).map(({ row }) => row);
