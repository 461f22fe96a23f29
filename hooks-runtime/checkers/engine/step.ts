// What one author's run of changes says about a diagnostic that it brought: which edit caused it, and when to tell it.
import { linesOf, mapLines, type LineMap } from '../../../base/line-map';
import type { Finding } from '../../../contract/findings';
import type { Diagnostic, Source } from '../checker';
import type { CheckOptions } from '../options';
import { wordsOf } from '../source-text';
import type { Change, PastState } from './journal';

/** Changes in a row by the same author. */
export interface Step {
  changes: [Change, ...Change[]];
  before: PastState;
  /** The texts that it left in its files. */
  after: PastState;
  /** Where each file that it moved came from. */
  origins: ReadonlyMap<string, string>;
}

type Checked = Source & { current: readonly Diagnostic[] };

const summaries = new WeakMap<Step, { words: Map<string, Change[]>; lines: Map<string, LineMap> }>();

const textBefore = ({ before, origins }: Step, file: string): string => before.get(origins.get(file) ?? file) ?? '';

/** A step is asked about many diagnostics. `words` are those of the lines that each change added or removed. */
function summaryOf(step: Step): NonNullable<ReturnType<typeof summaries.get>> {
  const known = summaries.get(step);
  if (known) return known;
  const words = new Map<string, Change[]>();
  for (const change of new Map(step.changes.map((one) => [one.file, one])).values()) {
    const old = new Set(linesOf(textBefore(step, change.file)));
    const now = new Set(linesOf(step.after.get(change.file) ?? ''));
    const differing = [...old, ...now].filter((line) => old.has(line) !== now.has(line));
    const name = change.file.split(/[\\/]/).at(-1);
    for (const word of new Set(wordsOf(`${name} ${differing.join(' ')}`))) {
      if (!words.get(word)?.push(change)) words.set(word, [change]);
    }
  }
  const summary = { words, lines: new Map<string, LineMap>() };
  summaries.set(step, summary);
  return summary;
}

function isOnWrittenLine(step: Step, { range, cell }: Diagnostic, { file, text }: Source): boolean {
  if (!step.after.has(file)) return false;
  const { lines } = summaryOf(step);
  const map = lines.get(file) ?? mapLines(textBefore(step, file), text);
  lines.set(file, map);
  return cell !== undefined || map.placeOfNew(range.start.line) < 0;
}

/** The edit that wrote the line, else the one whose lines have the rarest words in common with the diagnostic. */
export function likeliestCause(step: Step, diagnostic: Diagnostic, source: Source): Change {
  const own = step.changes.findLast(({ file }) => file === source.file);
  const latest = own ?? step.changes.at(-1) ?? step.changes[0];
  if (step.after.size === 1 || isOnWrittenLine(step, diagnostic, source)) return latest;
  const line = linesOf(source.text)[diagnostic.range.start.line];
  const scores = new Map([[latest, 0]]);
  for (const word of new Set(wordsOf(`${line} ${diagnostic.message}`))) {
    const changes = summaryOf(step).words.get(word) ?? [];
    for (const change of changes) scores.set(change, (scores.get(change) ?? 0) + 1 / changes.length);
  }
  return [...scores].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

const isAboutName = ({ kind }: Diagnostic): boolean => kind === 'unresolved' || kind === 'duplicate';

/** `new` is told at once. `held` may yet be settled by the agent's next edits. */
export function firstStatus(
  step: Step,
  diagnostic: Diagnostic,
  source: Checked,
  { timing, isWholeProject, urgent }: Pick<CheckOptions, 'timing'> & { isWholeProject: boolean; urgent?: boolean },
): Finding['status'] {
  const { kind, range } = diagnostic;
  if (kind === 'unused') return 'held';
  if (urgent && kind !== 'unresolved') return 'new';
  const own = step.changes.filter(({ file }) => file === source.file);
  const isWhole = own.some(({ whole, created, movedFrom }) => whole || (created && !movedFrom));
  if (timing === 'immediate' || isWhole || (own.length > 0 && (kind === 'syntax' || kind === 'security'))) return 'new';
  // A compiler's error of no known kind may be any of the held ones.
  if (isAboutName(diagnostic) || (!kind && isWholeProject) || !isOnWrittenLine(step, diagnostic, source)) return 'held';
  const followsFromName = source.current.some(
    (other) => isAboutName(other) && other.range.start.line === range.start.line,
  );
  return followsFromName ? 'held' : 'new';
}
