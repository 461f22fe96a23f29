import { diffArrays } from 'diff';

export const linesOf = (text: string): string[] => text.split(/\r\n|\n|\r/);

/** Where a line of one text is in the next. */
export interface LineMap {
  /** An unchanged line's new number; for a changed one, the first line of what replaced it. */
  follow(oldLine: number): number;
  /** The same for an unchanged line. All the lines of one change share a number, which is negative. */
  placeOfOld(line: number): number;
  placeOfNew(line: number): number;
}

/** Past this the texts count as one big change, which keeps the cost linear. */
const MAX_EDIT_LENGTH = 2000;

export function mapLines(before: string, after: string): LineMap {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(oldLines, newLines, { maxEditLength: MAX_EDIT_LENGTH }) ?? [
    { added: false, removed: true, count: oldLines.length },
    { added: true, removed: false, count: newLines.length },
  ];
  const oldPlaces: number[] = [];
  const newPlaces: number[] = [];
  let changeStart = 0;
  for (const { added, removed, count } of parts) {
    for (let step = 0; step < count; step++) {
      const place = added || removed ? -changeStart - 1 : newPlaces.length;
      if (!added) oldPlaces.push(place);
      if (!removed) newPlaces.push(place);
    }
    if (!added && !removed) changeStart = newPlaces.length;
  }
  const placeOfOld = (line: number): number => oldPlaces[line] ?? newPlaces.length;
  return {
    placeOfOld,
    placeOfNew: (line) => newPlaces[line] ?? newPlaces.length,
    follow: (line) => (placeOfOld(line) < 0 ? -placeOfOld(line) - 1 : placeOfOld(line)),
  };
}
