import { errorMessage, UserError } from '../../../base/errors';
import { findingStamp, type Cause, type Finding } from '../../../contract/findings';
import type { Checker, Source } from '../checker';
import { importedNames, moduleNames } from './importers';
import type { Ledger } from './ledger';
import { linesOf, mapLines } from '../../../base/line-map';
import {
  countByKind,
  hashLine,
  introduced,
  kindOf,
  locate,
  stillOpen,
  touchesOldLine,
  withoutReturned,
  type Located,
} from './matching';
import type { Originals } from './originals';
import { keyOf, type Assignment, type Pool } from './pool';
import type { Selection } from './selection';
import type { Workspace } from './workspace';

/** What an agent did to one file. A new file was empty before. */
export interface AgentEdit {
  file: string;
  before: string;
  cause: Cause;
}

export interface Workbench {
  workspace: Workspace;
  pool: Pool;
  ledger: Ledger;
  selection: Selection;
  originals: Originals;
}

interface Comparison {
  target: Source;
  current: Located[];
  fresh: Located[];
}

/** Keeps one request to a checker short, and lets findings arrive as they come. */
const FILES_AT_ONCE = 30;
const MAX_FINDINGS_PER_FILE = 200;

/**
 * Checks files as they are, and where that finds something, also as they were before some edits. The difference goes
 * into the ledger. With no edits, it only moves and clears the open findings.
 */
export class Examination {
  private readonly edits: Map<string, AgentEdit>;

  constructor(
    private readonly bench: Workbench,
    edits: readonly AgentEdit[],
  ) {
    this.edits = new Map(edits.map((edit) => [edit.file, edit]));
  }

  async run(files: readonly string[], uses: (checker: Checker, file: string) => boolean = () => true): Promise<void> {
    const { workspace, selection } = this.bench;
    const { places, trusted, env } = selection.settings;
    const groups = new Map<string, { assignment: Assignment; targets: Source[] }>();
    for (const file of files) {
      const text = workspace.textOf(file);
      for (const checker of selection.checkersFor(file).filter((candidate) => uses(candidate, file))) {
        try {
          const setup = workspace.entries.has(file) && checker.locate(file, { project: places.project, trusted, env });
          if (setup && text === undefined) {
            throw new UserError(`${this.bench.ledger.nameOf(file)} is over 1 MB, unreadable or not UTF-8.`);
          }
          if (!setup || text === undefined) this.record(checker, { file, text: '' }, [], []);
          else {
            const group = groups.get(keyOf({ checker, setup })) ?? { assignment: { checker, setup }, targets: [] };
            group.targets.push({ file, text });
            groups.set(keyOf(group.assignment), group);
          }
        } catch (error) {
          this.skip(checker, [{ file, text: text ?? '' }], error);
        }
      }
    }
    await Promise.all([...groups.values()].map(({ assignment, targets }) => this.runChecker(assignment, targets)));
  }

  private async runChecker(assignment: Assignment, targets: Source[]): Promise<void> {
    try {
      for (let start = 0; start < targets.length; start += FILES_AT_ONCE) {
        await this.compare(assignment, targets.slice(start, start + FILES_AT_ONCE));
      }
    } catch (error) {
      this.skip(assignment.checker, targets, error);
    }
  }

  private async compare(assignment: Assignment, targets: Source[]): Promise<void> {
    const { pool, selection } = this.bench;
    const earlier = ({ file, text }: Source): Source => ({ file, text: this.edits.get(file)?.before ?? text });
    const [only] = targets;
    const isLoneEdit = only && targets.length === 1 && this.edits.size === 1 && this.edits.has(only.file);
    const remembered = isLoneEdit ? pool.remembered(assignment, earlier(only)) : undefined;

    const lists = await pool.check(assignment, targets, []);
    const results = targets.map((target, index) => {
      const wanted = lists[index]?.filter(({ severity }) => selection.settings.options.severities.includes(severity));
      return { target, old: earlier(target), current: locate(wanted ?? [], target) };
    });
    const inDoubt = results.filter(({ current, old }) => this.edits.size > 0 && current.length > 0 && old.text !== '');
    const baselines =
      remembered !== undefined
        ? [remembered]
        : inDoubt.length === 0 || pool.isDiskOnly(assignment)
          ? []
          : await pool.check(
              assignment,
              inDoubt.map(({ old }) => old),
              this.earlierSources(assignment.checker),
            );

    const comparisons = results.map((result): Comparison => {
      const { target, old, current } = result;
      const baseline = baselines[inDoubt.indexOf(result)];
      const fresh = baseline
        ? introduced(
            this.withoutLostImports(locate(baseline, old), old, [...this.edits.values()]),
            old.text,
            current,
            target.text,
          )
        : onChangedLines(current, old.text, target.text);
      return { target, current, fresh: this.edits.size > 0 ? fresh : [] };
    });
    const originals = await this.originalDiagnostics(assignment, comparisons);
    for (const { target, current, fresh } of comparisons) {
      const original = originals.get(target.file);
      this.record(assignment.checker, target, current, original ? withoutReturned(fresh, current, original) : fresh);
    }
  }

  /** What the files had when the turn began. That costs a check, so only where an error seems new on an old line. */
  private async originalDiagnostics(assignment: Assignment, all: Comparison[]): Promise<Map<string, Located[]>> {
    const { pool, originals } = this.bench;
    const suspects = all.flatMap(({ target, fresh }): Source[] => {
      if (fresh.length === 0) return [];
      const original = { file: target.file, text: originals.textOf(target.file) ?? target.text };
      return original.text !== '' && touchesOldLine(fresh, target, original) ? [original] : [];
    });
    if (suspects.length === 0 || pool.isDiskOnly(assignment)) return new Map();
    const overlay = originals.edited((file) => assignment.checker.reads(file));
    if (overlay.every(({ file, text }) => this.edits.get(file)?.before === text)) return new Map();
    const lists = await pool.check(assignment, suspects, overlay);
    return new Map(
      suspects.map((old, index) => [old.file, this.withoutLostImports(locate(lists[index] ?? [], old), old, overlay)]),
    );
  }

  private earlierSources(checker: Checker): Source[] {
    return [...this.edits.values()]
      .filter(({ file }) => checker.reads(file))
      .map(({ file, before }) => ({ file, text: before }));
  }

  /** A checker cannot be shown a deleted file again, so the baseline too would miss it. */
  private withoutLostImports(baseline: Located[], { file, text }: Source, edits: { file: string }[]): Located[] {
    const { workspace, selection } = this.bench;
    const lost = edits
      .map((edit) => edit.file)
      .filter((edited) => !workspace.entries.has(edited))
      .flatMap((deleted) => moduleNames(deleted, selection.settings.places.project));
    if (lost.length === 0) return baseline;
    const lines = linesOf(text);
    return baseline.filter(({ range }) =>
      importedNames(file, lines[range.start.line] ?? '').every((name) => !lost.includes(name)),
    );
  }

  /** The edit of a file that this one imports, when its callers are being checked; else its own. */
  private causeOf({ file, text }: Source): Cause | undefined {
    const latestFirst = [...this.edits.values()].toSorted((a, b) => b.cause.time - a.cause.time);
    const own = this.edits.get(file);
    if (own && own.cause.time === latestFirst[0]?.cause.time) return own.cause;
    const imported = new Set(importedNames(file, text));
    const { project } = this.bench.selection.settings.places;
    const culprit = latestFirst.find((edit) => moduleNames(edit.file, project).some((name) => imported.has(name)));
    return (culprit ?? own ?? latestFirst[0])?.cause;
  }

  private record(checker: Checker, target: Source, current: Located[], fresh: Located[]): void {
    const { ledger, workspace, selection } = this.bench;
    const file = ledger.nameOf(target.file);
    const isHere = (finding: Finding): boolean => finding.file === file && finding.checker === checker.name;
    const pairs = stillOpen(ledger.current.findings.filter(isHere), current);
    if (fresh.length === 0 && !ledger.current.findings.some(isHere)) return;

    const cause = fresh.length > 0 ? this.causeOf(target) : undefined;
    const agents = new Set([...pairs.keys(), ...fresh]);
    const twins = countByKind(current.filter((diagnostic) => !agents.has(diagnostic)));
    const open = [...agents].slice(0, MAX_FINDINGS_PER_FILE).flatMap((diagnostic): Finding[] => {
      const status = checker.heldRules?.test(diagnostic.rule) ? 'held' : 'new';
      const history = pairs.get(diagnostic) ?? (cause && ({ cause, status } as const));
      if (!history) return [];
      const stamp = findingStamp(selection.settings.places.project, { file, ...history }, workspace.stampOf);
      const twinCount = twins.get(kindOf(diagnostic)) ?? 0;
      return [{ ...history, ...diagnostic, file, checker: checker.name, twins: twinCount, stamp }];
    });
    ledger.update(({ findings }) => ({ findings: [...findings.filter((finding) => !isHere(finding)), ...open] }));
  }

  /** Says so, and drops the findings whose line is gone, since nothing can verify them. */
  private skip(checker: Checker, targets: Source[], error: unknown): void {
    const { ledger } = this.bench;
    const reason = error instanceof UserError ? error.message : `it failed: ${errorMessage(error)}`;
    for (const session of new Set([...this.edits.values()].map(({ cause }) => cause.session))) {
      ledger.skip(session, checker.name, reason);
    }
    const texts = new Map(targets.map(({ file, text }) => [ledger.nameOf(file), text]));
    ledger.revise((finding) => {
      const text = finding.checker === checker.name ? texts.get(finding.file) : undefined;
      if (text === undefined) return finding;
      return hashLine(linesOf(text)[finding.range.start.line] ?? '') === finding.lineHash ? finding : undefined;
    });
  }
}

function onChangedLines(diagnostics: Located[], before: string, after: string): Located[] {
  if (before === '' || diagnostics.length === 0) return diagnostics;
  const lines = mapLines(before, after);
  return diagnostics.filter(({ range }) => lines.placeOfNew(range.start.line) < 0);
}
