import { createHash } from 'node:crypto';
import type { Finding } from '../../../contract/findings';
import { maskSecrets } from '../../../base/secrets';
import type { Diagnostic, Source } from '../checker';
import { notebookCells, WORD, wordsOf } from '../source-text';
import { linesOf, mapLines } from '../../../base/line-map';

export type Located = Diagnostic & Pick<Finding, 'lineHash'>;

const MAX_MESSAGE_LENGTH = 500;

const hashLine = (line: string): string => createHash('sha256').update(line.trim()).digest('hex').slice(0, 12);

const cellsOf = ({ file, text }: Source): string[][] =>
  file.endsWith('.ipynb') ? notebookCells(text) : [linesOf(text)];
const lineOf = ({ cell = 1, range }: Diagnostic, cells: string[][]): string =>
  cells[cell - 1]?.[range.start.line] ?? '';

/** Whether any of a source's diagnostics is on a line that an earlier text has too. */
export function touchesOldLine(diagnostics: readonly Diagnostic[], source: Source, earlier: Source): boolean {
  const cells = cellsOf(source);
  const oldLines = new Set(cellsOf(earlier).flatMap((lines) => lines.map((line) => line.trim())));
  return diagnostics.some((diagnostic) => oldLines.has(lineOf(diagnostic, cells).trim()));
}

/** Adds what recognises each diagnostic later, and makes its message one plain line. */
export function locate(diagnostics: readonly Diagnostic[], source: Source): Located[] {
  if (diagnostics.length === 0) return [];
  const cells = cellsOf(source);
  const hashes = new Map<string, string>();
  return diagnostics.map((diagnostic) => {
    const line = lineOf(diagnostic, cells);
    const lineHash = hashes.get(line) ?? hashLine(line);
    hashes.set(line, lineHash);
    const message = maskSecrets(
      diagnostic.message
        .slice(0, MAX_MESSAGE_LENGTH)
        .trim()
        .replace(/[.:]?\r?\n/g, ': '),
      {},
    ).replace(/[\s\p{Cc}]+/gu, ' ');
    return { ...diagnostic, message: message.trim(), lineHash };
  });
}

/** Messages quote line numbers and lengths, which change while the error stays. */
export const kindOf = ({ rule, message }: Diagnostic): string => `${rule} ${message.replace(/\b\d+\b/g, '#')}`;

export function countByKind(diagnostics: readonly Diagnostic[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const kind of diagnostics.map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return counts;
}

type Key = (diagnostic: Located, isOld: boolean) => string;

/** Pairs each current diagnostic with at most one old one, trying the strictest key first. */
function pair<Old extends Located>(old: readonly Old[], current: readonly Located[], keys: Key[]): Map<Located, Old> {
  const pairs = new Map<Located, Old>();
  const unpaired = new Set(old.toReversed());
  for (const key of keys) {
    const candidates = new Map<string, Old[]>();
    for (const one of unpaired) {
      const alike = candidates.get(key(one, true)) ?? [];
      alike.push(one);
      candidates.set(key(one, true), alike);
    }
    for (const diagnostic of current) {
      const partner = pairs.has(diagnostic) ? undefined : candidates.get(key(diagnostic, false))?.pop();
      if (!partner) continue;
      pairs.set(diagnostic, partner);
      unpaired.delete(partner);
    }
  }
  return pairs;
}

const sameLineText: Key = (one) => `${kindOf(one)} ${one.lineHash}`;

/** Blanks the names that a text uses more than once and another never: those that a rename has replaced. */
function renameMask(text: string, other: string): (words: string) => string {
  const [seen, kept, renamed] = [new Set<string>(), new Set(wordsOf(other)), new Set<string>()];
  for (const word of wordsOf(text)) if (!kept.has(word)) (seen.has(word) ? renamed : seen).add(word);
  return (words) => words.replace(WORD, (word) => (renamed.has(word) ? '#' : word));
}

/** The diagnostics of a text that its earlier version did not have. */
export function introduced(old: readonly Located[], before: string, current: Located[], after: string): Located[] {
  if (old.length === 0) return current;
  const lines = mapLines(before, after);
  const place: Key = ({ cell, range: { start } }, isOld) =>
    cell === undefined ? `${isOld ? lines.placeOfOld(start.line) : lines.placeOfNew(start.line)}` : 'notebook';
  const spot: Key = (one, isOld) => `${place(one, isOld)} ${one.range.start.character} ${one.lineHash}`;
  const [oldSide, newSide] = [
    { lines: linesOf(before), mask: renameMask(before, after) },
    { lines: linesOf(after), mask: renameMask(after, before) },
  ];
  const unnamed: Key = (one, isOld) => {
    const { lines: texts, mask } = isOld ? oldSide : newSide;
    return `${one.rule} ${place(one, isOld)} ${mask(`${one.message} ${texts[one.range.start.line]}`)}`;
  };
  const pairs = pair(old, current, [
    (one, isOld) => `${kindOf(one)} ${spot(one, isOld)}`,
    // Its line was moved or indented.
    sameLineText,
    // Its line was edited, but not fixed.
    (one, isOld) => `${kindOf(one)} ${place(one, isOld)}`,
    // Its wording changed, as when a type is renamed.
    (one, isOld) => `${one.rule} ${spot(one, isOld)}`,
    // A rename changed both its line and its wording.
    unnamed,
    // It is about the whole file, so it stays at the start whatever is written there.
    (one, isOld) => (one.range.start.line + one.range.start.character === 0 ? kindOf(one) : `${isOld}`),
  ]);
  return current.filter((diagnostic) => !pairs.has(diagnostic));
}

/** `fresh` without the original diagnostics that have come back, on lines that read as they did. */
export function withoutReturned(
  fresh: Located[],
  current: readonly Located[],
  original: readonly Located[],
): Located[] {
  const arrivals = new Set(fresh);
  // The ones that never left are paired first, so that a second copy stays new.
  const pairs = pair(original, [...current.filter((one) => !arrivals.has(one)), ...fresh], [sameLineText]);
  return fresh.filter((diagnostic) => !pairs.has(diagnostic));
}

/** The open findings that are still there, by the diagnostic that now stands for each. */
export function stillOpen(open: readonly Finding[], current: readonly Located[]): Map<Located, Finding> {
  const spot = ({ cell, range: { start }, lineHash }: Located): string =>
    `${cell} ${start.line} ${start.character} ${lineHash}`;
  const pairs = pair(open, current, [(one) => `${kindOf(one)} ${spot(one)}`, (one) => `${one.rule} ${spot(one)}`]);
  const placed = new Set(pairs.values());
  const rest = current.filter((diagnostic) => !pairs.has(diagnostic));
  // A finding that left its place must not settle on an old error that looks the same.
  const available = countByKind(rest);
  const wanderers = open.filter((finding) => {
    const count = available.get(kindOf(finding)) ?? 0;
    if (placed.has(finding) || count <= finding.twins) return false;
    available.set(kindOf(finding), count - 1);
    return true;
  });
  const sameLine: Key = (one) => `${kindOf(one)} ${one.range.start.line}`;
  return new Map([...pairs, ...pair(wanderers, rest, [sameLine, sameLineText, kindOf])]);
}

/** Open findings whose line and wording a rename has changed, by the diagnostic that now stands for each. */
export const reworded = (open: readonly Finding[], rewritten: readonly Located[]): Map<Located, Finding> =>
  pair(open, rewritten, [({ rule, range }) => `${rule} ${range.start.line}`]);
