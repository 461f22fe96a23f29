import { basename, dirname } from 'node:path';
import { linesOf, mapLines } from '../../../base/line-map';
import { findingStamp, type Finding } from '../../../contract/findings';
import type { Diagnostic, Source } from '../checker';
import { concerns, type Diagnoser } from './diagnoser';
import { authorsOf, runsOf, type Change, type PastState } from './journal';
import { followLines } from './ledger';
import {
  countByKind,
  introduced,
  kindOf,
  locate,
  reworded,
  stillOpen,
  touchesOldLine,
  withoutReturned,
  type Located,
} from './matching';
import type { Results } from './result-cache';
import { firstStatus, likeliestCause, type Step } from './step';
import type { Workbench } from './workbench';

/** A file being examined. */
interface Subject extends Source {
  current: Located[];
  /** The open findings among them. */
  known: Map<Located, Finding>;
  /** Its diagnostics that are no open findings, and whose cause is still looked for. */
  unexplained: Located[];
  /** The step in which each new diagnostic first appeared. */
  arrivals: Map<Located, Step>;
  earlierText?: string;
}

export interface Outcome {
  /** The files whose findings are now up to date. */
  confirmed: string[];
  skipped: string[];
}

const MAX_FINDINGS_PER_FILE = 200;
const RELATIVE_PATH = /[\s'"(<]\.{1,2}[\w/\s]/;

/**
 * Checks files as they are, and where that finds something unknown, as they were before each author's changes. A
 * diagnostic belongs to the step in which it first appeared. With no changes, it only moves and clears open findings.
 */
export class Examination {
  constructor(
    private readonly bench: Workbench,
    private readonly diagnoser: Diagnoser,
    /** The id of the first change in question. */
    private readonly since: number,
  ) {}

  async run(files: readonly string[]): Promise<Outcome> {
    const { workspace } = this.bench;
    const read = (): Source[] => files.map((file) => ({ file, text: workspace.textOf(file) ?? '' }));
    // A whole-project run waits for the files to settle, so their texts are read after it.
    const whole = (await this.diagnoser.learnScope()) === 'project' ? await this.diagnoser.diagnose([]) : undefined;
    const targets = read();
    const results = whole ?? (await this.diagnoser.diagnose(targets));

    const skipped = new Set<string>();
    const subjects = targets.flatMap((target): Subject[] => {
      const result = results.get(target.file) ?? [];
      if (!Array.isArray(result)) return skipped.add(result.skipped) && [];
      const { severities } = this.bench.selection.settings.options;
      const current = locate(
        result.filter(({ severity }) => severities.includes(severity)),
        target,
      );
      const known = stillOpen(this.openIn(target.file), current);
      return [
        { ...target, current, known, unexplained: current.filter((one) => !known.has(one)), arrivals: new Map() },
      ];
    });
    await this.explain(subjects.filter(({ unexplained }) => unexplained.length > 0));
    return { confirmed: subjects.filter((one) => this.record(one)).map(({ file }) => file), skipped: [...skipped] };
  }

  private openIn(file: string): Finding[] {
    return this.bench.ledger.findingsIn(file).filter(({ checker }) => checker === this.diagnoser.checker.name);
  }

  private async explain(subjects: Subject[]): Promise<void> {
    const steps = subjects.length > 0 ? this.steps() : [];
    for (const [index, step] of steps.entries()) {
      const open = subjects.filter(({ unexplained }) => unexplained.length > 0);
      const baselines = await this.baselines(open, step.before, steps);
      const startedAt = Math.min(...step.changes.map(({ firstAt, at }) => firstAt ?? at));
      for (const subject of open) {
        // A finding that came later must not take the place of an old error that reads the same.
        const candidates = subject.current.filter((one) => (subject.known.get(one)?.cause.time ?? 0) < startedAt);
        const { text, diagnostics } = baselines.get(subject) ?? { text: '', diagnostics: [] };
        const absent = new Set(introduced(diagnostics, text, candidates, subject.text));
        subject.unexplained = subject.unexplained.filter((one) => absent.has(one));
        for (const diagnostic of subject.unexplained) subject.arrivals.set(diagnostic, step);
        if (index === 0) subject.earlierText = text;
      }
    }
    if (steps[0]) await this.excuseReturned(subjects, steps[0].before);
  }

  private steps(): Step[] {
    const { journal, workspace } = this.bench;
    const changes = journal.all.filter(({ id, file }) => id >= this.since && concerns(this.diagnoser.checker, file));
    let after: PastState = new Map();
    const steps = runsOf(changes)
      .toReversed()
      .map(([, run]): Step => {
        const later = after;
        const texts = new Map(
          run.map((change) => [
            change.file,
            later.has(change.file) ? later.get(change.file) : workspace.textOf(change.file),
          ]),
        );
        const origins = new Map(run.flatMap(({ file, movedFrom }) => (movedFrom ? [[file, movedFrom]] : [])));
        after = new Map([...later, ...journal.stateBefore(run)]);
        return { changes: run, before: after, after: texts, origins };
      });
    return steps.toReversed();
  }

  /** Each subject's text and diagnostics in a past state. A file that did not exist then is left out. */
  private async baselines(
    subjects: readonly Subject[],
    state: PastState,
    steps: readonly Step[] = [],
  ): Promise<Map<Subject, { text: string; diagnostics: Located[] }>> {
    const { workspace } = this.bench;
    const origins = new Map(steps.flatMap((step) => [...step.origins]));
    const pasts = subjects.flatMap((subject) => {
      const { file } = subject;
      const origin = state.has(file) && state.get(file) === undefined ? origins.get(file) : undefined;
      const text = state.has(file) ? state.get(origin ?? file) : subject.text;
      const isUnaffected = this.diagnoser.scope === 'file' && !state.has(file);
      return text === undefined ? [] : [{ subject, text, origin, isUnaffected }];
    });
    const targets = pasts.flatMap(({ subject: { file }, text, origin, isUnaffected }) =>
      isUnaffected ? [] : [{ file, text }, ...(origin ? [{ file: origin, text }] : [])],
    );
    const results: Results = targets.length > 0 ? await this.diagnoser.diagnose(targets, state) : new Map();
    const listOf = (file = ''): Diagnostic[] => [results.get(file) ?? []].flat().filter((one) => 'range' in one);
    // A checker that takes texts may not find a deleted file again, and then misses it in the past too.
    const deleted =
      this.diagnoser.scope === 'imports' ? [...state.keys()].filter((one) => !workspace.entries.has(one)) : [];
    const lostNames = new Set(deleted.flatMap((file) => [basename(file).replace(/\..*/, ''), basename(dirname(file))]));

    return new Map(
      pasts.map(({ subject, text, origin, isUnaffected }) => {
        if (isUnaffected) return [subject, { text, diagnostics: subject.current }];
        const lines = linesOf(text);
        const isAtOrigin = listOf(origin).length > 0;
        const isArtefact = ({ kind, range }: Diagnostic): boolean => {
          const line = lines[range.start.line] ?? '';
          if (kind !== 'unresolved' || this.diagnoser.scope !== 'imports') return false;
          if (origin && !isAtOrigin && RELATIVE_PATH.test(line)) return true;
          return line.split(/[^\p{L}\p{N}_-]+/u).some((word) => lostNames.has(word));
        };
        const found = listOf(isAtOrigin ? origin : subject.file).filter((one) => !isArtefact(one));
        return [subject, { text, diagnostics: locate(found, { file: subject.file, text }) }];
      }),
    );
  }

  /** Drops what the files had when the turn began. That costs a check, so only where an error seems new on an old line. */
  private async excuseReturned(subjects: Subject[], known: PastState): Promise<void> {
    const { originals } = this.bench;
    const doubtful = subjects.filter(({ file, text, arrivals }) => {
      const original = arrivals.size > 0 ? (originals.textOf(file) ?? text) : '';
      return original !== '' && touchesOldLine([...arrivals.keys()], { file, text }, { file, text: original });
    });
    if (doubtful.length === 0) return;
    const state = originals.state((file) => concerns(this.diagnoser.checker, file));
    if ([...state].every(([file, text]) => known.has(file) && known.get(file) === text)) return;
    const moved = (file: string): boolean => this.bench.journal.of(file).some(({ movedFrom }) => movedFrom);
    const staying = doubtful.filter(({ file }) => !moved(file));
    for (const [{ arrivals, current }, { diagnostics }] of await this.baselines(staying, state)) {
      const fresh = new Set(withoutReturned([...arrivals.keys()], current, diagnostics));
      for (const diagnostic of arrivals.keys()) if (!fresh.has(diagnostic)) arrivals.delete(diagnostic);
    }
  }

  /** False if the file has changed in the meantime. */
  private record(subject: Subject): boolean {
    const { ledger, workspace, selection } = this.bench;
    const { file, text, current, arrivals, earlierText } = subject;
    const [open, checker] = [this.openIn(file), this.diagnoser.checker.name];
    if (open.length + arrivals.size === 0) return true;
    const histories = new Map<Located, Pick<Finding, 'cause' | 'status' | 'suspects'>>(stillOpen(open, current));
    if (earlierText !== undefined) {
      const [kept, lines] = [new Set(histories.values()), mapLines(earlierText, text)];
      const rewritten = current.filter(
        (one) => !histories.has(one) && !arrivals.has(one) && lines.placeOfNew(one.range.start.line) < 0,
      );
      for (const [one, finding] of reworded(
        open.filter((old) => !kept.has(old)),
        rewritten,
      ))
        histories.set(one, finding);
    }
    for (const [diagnostic, step] of arrivals) {
      if (histories.size >= MAX_FINDINGS_PER_FILE) break;
      const history = histories.get(diagnostic) ?? this.historyOf(diagnostic, subject, step);
      if (history) histories.set(diagnostic, history);
    }
    const twins = countByKind(current.filter((diagnostic) => !histories.has(diagnostic)));
    const now = workspace.textOf(file) ?? '';
    const findings = [...histories].map(([diagnostic, { cause, status, suspects }]): Finding => {
      const place = { file: ledger.nameOf(file), cause };
      const stamp = now === text ? findingStamp(selection.settings.places.project, place, workspace.stampOf) : '';
      return { ...diagnostic, ...place, checker, status, suspects, stamp, twins: twins.get(kindOf(diagnostic)) ?? 0 };
    });
    const others = ledger.findingsIn(file).filter((finding) => finding.checker !== checker);
    ledger.set(file, [...others, ...(now === text ? findings : followLines(findings, text, now))]);
    return now === text;
  }

  /** Undefined for what no agent has claimed. */
  private historyOf(
    diagnostic: Located,
    subject: Subject,
    step: Step,
  ): Pick<Finding, 'cause' | 'status' | 'suspects'> | undefined {
    const change: Change = likeliestCause(step, diagnostic, subject);
    const authors = change.decided ? authorsOf(change) : [];
    if (!authors[0]) return undefined;
    const { timing } = this.bench.selection.settings.options;
    const status = firstStatus(step, diagnostic, subject, {
      timing,
      urgent: this.diagnoser.checker.urgent,
      isWholeProject: this.diagnoser.scope === 'project',
    });
    return {
      cause: { ...authors[0], file: this.bench.ledger.nameOf(change.file), time: change.at },
      status,
      suspects: change.certain ? undefined : authors.map(({ session, agent }) => ({ session, agent, status })),
    };
  }
}
