import { relative, sep } from 'node:path';
import {
  fileStamp,
  FINDINGS_FILE,
  findingsFile,
  MAX_FINDINGS,
  readFindings,
  type Finding,
  type FindingsRecord,
} from '../../../contract/findings';
import type { Places } from '../../../contract/places';
import { StateStore } from '../../../contract/state-store';
import { mapLines } from '../../../base/line-map';

const MAX_SKIPS = 100;

/** The open findings, in the file that the editor shows. */
export class Ledger {
  trusted = false;
  private record: FindingsRecord = { version: 1, findings: [], skips: [] };
  private stamp = '';

  constructor(private readonly places: Places) {}

  /** A cold run may have written since. */
  get current(): FindingsRecord {
    const stamp = fileStamp(findingsFile(this.places));
    if (stamp !== this.stamp) this.record = readFindings(this.places);
    this.stamp = stamp;
    return this.record;
  }

  nameOf(file: string): string {
    return relative(this.places.project, file).split(sep).join('/');
  }

  update(change: (record: FindingsRecord) => Partial<FindingsRecord>): void {
    const before = this.current;
    const { findings, skips } = { ...before, ...change(before) };
    this.record = { version: 1, findings: findings.slice(-MAX_FINDINGS), skips: skips.slice(-MAX_SKIPS) };
    if (JSON.stringify(this.record) === JSON.stringify(before) || !fileStamp(this.places.project)) return;
    try {
      StateStore.of(this.places, this.trusted).write(FINDINGS_FILE, this.record);
      this.stamp = fileStamp(findingsFile(this.places));
    } catch {
      // The runtime reports a state folder that it cannot write, and the agent is still told from memory.
    }
  }

  revise(change: (finding: Finding) => Finding | undefined): void {
    this.update(({ findings }) => ({ findings: findings.flatMap((finding) => change(finding) ?? []) }));
  }

  /** Moves a file's findings along with their lines. */
  follow(file: string, before: string, after: string): void {
    const name = this.nameOf(file);
    const lines = mapLines(before, after);
    this.revise((finding) => {
      if (finding.file !== name || finding.cell !== undefined) return finding;
      const { start, end } = finding.range;
      const shift = lines.follow(start.line) - start.line;
      const range = { start: { ...start, line: start.line + shift }, end: { ...end, line: end.line + shift } };
      // What takes the place of a removed line may be an old error that reads the same.
      return { ...finding, range, lineHash: lines.placeOfOld(start.line) < 0 ? '' : finding.lineHash };
    });
  }

  rename(from: string, to: string): void {
    const [old, file] = [this.nameOf(from), this.nameOf(to)];
    this.revise((finding) => (finding.file === old ? { ...finding, file } : finding));
  }

  /** Notes, once a session, that something was not checked. */
  skip(session: string, checker: string, reason: string): void {
    const known = this.current.skips.some(
      (skip) => skip.session === session && skip.checker === checker && skip.reason === reason,
    );
    if (!known) this.update(({ skips }) => ({ skips: [...skips, { session, checker, reason, told: false }] }));
  }
}
