import { existsSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { groupBy } from '../../../base/group-by';
import { mapLines } from '../../../base/line-map';
import {
  fileStamp,
  FINDINGS_FILE,
  findingsFile,
  MAX_FINDINGS,
  readFindings,
  type Finding,
  type Recipient,
  type Skip,
} from '../../../contract/findings';
import type { Places } from '../../../contract/places';
import { StateStore } from '../../../contract/state-store';
import { agentKey } from '../protocol';
import { authorsOf, type Change } from './journal';
import type { FileChange } from './workspace';

const MAX_SKIPS = 100;

/** Those who are told of a finding: its author, or all who may be. */
export const recipientsOf = ({ suspects, cause, status }: Finding): Recipient[] =>
  suspects ?? [{ session: cause.session, agent: cause.agent, status }];

export function withRecipients(finding: Finding, change: (recipient: Recipient) => Recipient): Finding {
  const recipients = [
    ...new Map(
      recipientsOf(finding)
        .map(change)
        .map((one) => [agentKey(one), one]),
    ).values(),
  ];
  const [{ agent, status }] = recipients as [Recipient];
  return { ...finding, status, cause: { ...finding.cause, agent }, suspects: finding.suspects && recipients };
}

/** The open findings, in the file that the editor shows. Changes reach it on `save`. */
export class Ledger {
  trusted = false;
  skips: readonly Skip[] = [];
  private byFile = new Map<string, Finding[]>();
  private stamp = '';
  private changed = false;

  constructor(private readonly places: Places) {}

  get findings(): Finding[] {
    return [...this.byFile.values()].flat();
  }

  findingsIn(file: string): Finding[] {
    return this.byFile.get(this.nameOf(file)) ?? [];
  }

  nameOf(file: string): string {
    return relative(this.places.project, file).split(sep).join('/');
  }

  pathOf(name: string): string {
    return resolve(this.places.project, name);
  }

  /** The user may have cleared the state. True if the record was read. */
  reload(): boolean {
    const stamp = fileStamp(findingsFile(this.places));
    if (stamp === this.stamp) return false;
    const { findings, skips } = readFindings(this.places);
    this.byFile = new Map(groupBy(findings, ({ file }) => file));
    this.skips = skips;
    this.stamp = stamp;
    return true;
  }

  save(): void {
    // Writing into a project that is being removed would make the removal fail.
    if (!this.changed || !existsSync(this.stamp ? findingsFile(this.places) : this.places.project)) return;
    this.changed = false;
    try {
      const findings = [...this.byFile].flatMap(([name, inFile]) => (existsSync(this.pathOf(name)) ? inFile : []));
      const record = { findings: findings.slice(-MAX_FINDINGS), skips: this.skips };
      StateStore.of(this.places, this.trusted).write(FINDINGS_FILE, record);
      this.stamp = fileStamp(findingsFile(this.places));
    } catch {
      // The runtime reports a state folder that it cannot write, and the agent is still told from memory.
    }
  }

  set(file: string, findings: Finding[]): void {
    if (JSON.stringify(findings) === JSON.stringify(this.findingsIn(file))) return;
    this.changed = true;
    this.byFile.delete(this.nameOf(file));
    if (findings.length > 0) this.byFile.set(this.nameOf(file), findings);
  }

  revise(change: (finding: Finding) => Finding | undefined): void {
    for (const [name, findings] of this.byFile) {
      const revised = findings.flatMap((finding) => change(finding) ?? []);
      this.changed ||= findings.some((finding, index) => finding !== revised[index]);
      if (revised.length > 0) this.byFile.set(name, revised);
      else this.byFile.delete(name);
    }
  }

  /** A deleted file's findings leave the record, but keep their lines here in case it was moved. */
  notice({ file, kind, before = '', after = '' }: FileChange): void {
    if (kind === 'changed') this.follow(file, before, after);
    else this.changed ||= this.findingsIn(file).length > 0;
  }

  /** Moves a file's findings along with their lines. */
  follow(file: string, before: string, after: string): void {
    if (this.findingsIn(file).length > 0) this.set(file, followLines(this.findingsIn(file), before, after));
  }

  rename(from: string, to: string): void {
    const moved = this.findingsIn(from).map((finding) => ({ ...finding, file: this.nameOf(to) }));
    this.set(from, []);
    this.set(to, [...this.findingsIn(to), ...moved]);
  }

  /** Hands a change's findings to its authors, when a later call has shown who they are. */
  reassign(change: Change): void {
    const [file, authors] = [this.nameOf(change.file), authorsOf(change)];
    this.revise((finding) => {
      if (finding.cause.time !== change.at || finding.cause.file !== file) return finding;
      const known = new Map(recipientsOf(finding).map((one) => [agentKey(one), one.status]));
      const untold = finding.status === 'held' || finding.kind === 'unused' ? 'held' : 'new';
      const suspects = authors.map(({ session, agent }): Recipient => {
        return { session, agent, status: known.get(agentKey({ session, agent })) ?? untold };
      });
      const cause = { ...finding.cause, ...authors[0] };
      const status = suspects[0]?.status ?? untold;
      return {
        ...finding,
        cause: { ...cause, agent: authors[0]?.agent },
        status,
        suspects: change.certain ? undefined : suspects,
      };
    });
  }

  /** Notes, once a session, that something was not checked. */
  skip(session: string, checker: string, reason: string): void {
    if (this.skips.some((skip) => skip.session === session && skip.checker === checker && skip.reason === reason))
      return;
    this.skips = [...this.skips, { session, checker, reason, told: false }].slice(-MAX_SKIPS);
    this.changed = true;
  }

  /** The same for what must be said each time. */
  skipAgain(session: string, checker: string, reason: string): void {
    this.skips = this.skips.filter((skip) => skip.session !== session || skip.reason !== reason);
    this.skip(session, checker, reason);
  }

  markTold(told: readonly Skip[]): void {
    this.changed ||= told.length > 0;
    this.skips = this.skips.map((skip) => (told.includes(skip) ? { ...skip, told: true } : skip));
  }
}

export function followLines(findings: readonly Finding[], before: string, after: string): Finding[] {
  const lines = mapLines(before, after);
  return findings.map((finding) => {
    if (finding.cell !== undefined) return finding;
    const { start, end } = finding.range;
    const shift = lines.follow(start.line) - start.line;
    const range = { start: { ...start, line: start.line + shift }, end: { ...end, line: end.line + shift } };
    // What takes the place of a removed line may be an old error that reads the same.
    return { ...finding, range, lineHash: lines.placeOfOld(start.line) < 0 ? '' : finding.lineHash };
  });
}
