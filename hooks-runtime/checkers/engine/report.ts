import { compareFindings, faultsOf, findingPlace, type Finding } from '../../../contract/findings';
import { agentKey, type Actor, type CheckReply } from '../protocol';
import { recipientsOf, withRecipients, type Ledger } from './ledger';

/**
 * `news` is for the middle of the agent's edits, `moving on` for a command after them, `reminder` for the end of its
 * turn, and `last call` for the end after a reminder.
 */
export type ReportPoint = 'news' | 'moving on' | 'reminder' | 'last call' | 'none';

/** Stands in a skip's `checker` where no checker took a file. Only the user is told. */
export const UNCHECKED = 'unchecked files';

const MAX_LINE_LENGTH = 500;
const MAX_NOTES = 6;

const isAtStop = (point: ReportPoint): boolean => point === 'reminder' || point === 'last call';

const statusFor = (finding: Finding, actor: Actor): Finding['status'] | undefined =>
  recipientsOf(finding).find((one) => agentKey(one) === agentKey(actor))?.status;

function isDue(finding: Finding, actor: Actor, point: ReportPoint): boolean {
  const status = statusFor(finding, actor);
  if (point === 'none' || status === 'reminded') return false;
  if (status === 'told') return point === 'reminder' && finding.severity === 'error';
  return status === 'new' || isAtStop(point) || (point === 'moving on' && finding.kind !== 'unused');
}

/** The faults that an agent should hear of now, each with the findings of all checkers that saw it. */
export function dueFaults(ledger: Ledger, actor: Actor, point: ReportPoint): Finding[][] {
  const isHeard = (finding: Finding): boolean => ['told', 'reminded'].includes(statusFor(finding, actor) ?? '');
  return faultsOf(ledger.findings.filter((finding) => statusFor(finding, actor))).filter((fault) =>
    (fault.some(isHeard) ? fault.filter(isHeard) : fault).some((finding) => isDue(finding, actor, point)),
  );
}

function describe(finding: Finding): string {
  const { rule, message, severity, file, cause, suspects } = finding;
  const text = [findingPlace(finding), rule, message].filter(Boolean).join(' ');
  const origin = cause.file !== file && `after ${suspects ? 'a change' : 'your edit'} of ${cause.file}`;
  const notes = [severity === 'warning' && 'warning', origin].filter(Boolean);
  const shown = text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
  return notes.length > 0 ? `${shown} (${notes.join(', ')})` : shown;
}

function heading(count: number, isCertain: boolean, point: ReportPoint): string {
  const problems = `${count} ${count === 1 ? 'problem' : 'problems'}`;
  if (!isCertain) {
    const are = count === 1 ? 'is' : 'are';
    return `Hookwright: ${problems} ${are} new. The cause may be a command that you ran, or someone else. Fix only what is yours.`;
  }
  return isAtStop(point)
    ? `Hookwright: your changes leave ${problems} open. Fix what you can, or tell the user why not.`
    : `Hookwright: your changes introduced ${problems}.`;
}

function summarize(findings: Finding[], point: ReportPoint, limit: number): string[] {
  if (findings.length === 0) return [];
  const more = findings.length > limit ? [`…and ${findings.length - limit} more.`] : [];
  const lines = findings.toSorted(compareFindings).slice(0, limit).map(describe);
  return [heading(findings.length, !findings[0]?.suspects, point), ...lines, ...more];
}

/** The message about these faults and what was skipped, and what makes them count as told once it is sent. */
export function report(
  ledger: Ledger,
  faults: Finding[][],
  { actor, point, limit }: { actor: Actor; point: ReportPoint; limit: number },
): { reply: Omit<CheckReply, 'late'>; markTold: () => void } {
  const firsts = faults.flatMap(
    (fault) => fault.toSorted((a, b) => compareFindings(a, b) || a.rule.localeCompare(b.rule))[0] ?? [],
  );
  const lines = [false, true].flatMap((isShared) =>
    summarize(
      firsts.filter(({ suspects }) => Boolean(suspects) === isShared),
      point,
      limit,
    ),
  );
  const untold = ledger.skips.filter(({ session, told }) => session === actor.session && !told).slice(0, MAX_NOTES);
  const notes = (forUser: boolean): string | undefined =>
    untold
      .filter(({ checker }) => (checker === UNCHECKED) === forUser)
      .map(({ checker, reason }) => (forUser ? `Hookwright: ${reason}` : `Hookwright skipped ${checker}: ${reason}`))
      .join('\n') || undefined;
  const findingsOpen = faultsOf(ledger.findings.filter(({ cause }) => cause.session === actor.session)).length;
  const metrics = { findingsTold: faults.length, findingsOpen };
  return {
    reply: { findings: lines.join('\n') || undefined, skipped: notes(false), notice: notes(true), metrics },
    markTold() {
      const [told, status] = [new Set(faults.flat()), isAtStop(point) ? 'reminded' : 'told'] as const;
      ledger.markTold(untold);
      ledger.revise((finding) =>
        told.has(finding)
          ? withRecipients(finding, (one) => (agentKey(one) === agentKey(actor) ? { ...one, status } : one))
          : finding,
      );
    },
  };
}
