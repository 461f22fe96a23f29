import { compareFindings, findingPlace, isCurrent, type Finding } from '../../../contract/findings';
import type { Actor, CheckReply } from '../../../contract/findings-service';
import type { Workbench } from './examination';

/** `news` is for the middle of a turn, `reminder` for its end, and `last call` for the end after a reminder. */
export type Occasion = 'news' | 'reminder' | 'last call' | 'none';

const MAX_LINE_LENGTH = 300;

function isDue({ status, severity }: Finding, occasion: Occasion): boolean {
  if (occasion === 'none' || status === 'reminded') return false;
  if (status === 'told') return occasion === 'reminder' && severity === 'error';
  return status === 'new' || occasion !== 'news';
}

function describe(finding: Finding): string {
  const { rule, message, severity, file, cause } = finding;
  const text = [findingPlace(finding), rule, message].filter(Boolean).join(' ');
  const notes = [severity === 'warning' && 'warning', cause.file !== file && `after your edit of ${cause.file}`];
  const shown = text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
  return notes.some(Boolean) ? `${shown} (${notes.filter(Boolean).join(', ')})` : shown;
}

function summarize(findings: Finding[], occasion: Occasion, limit: number): string {
  const problems = `${findings.length} ${findings.length === 1 ? 'problem' : 'problems'}`;
  const heading =
    occasion === 'news'
      ? `Hookwright: your changes introduced ${problems}.`
      : `Hookwright: your changes leave ${problems} open. Fix what you can, or tell the user why not.`;
  const more = findings.length > limit ? [`…and ${findings.length - limit} more.`] : [];
  return [heading, ...findings.toSorted(compareFindings).slice(0, limit).map(describe), ...more].join('\n');
}

/** What an agent should hear now, which from then on counts as told. */
export function report({ ledger, selection }: Workbench, actor: Actor, occasion: Occasion): Omit<CheckReply, 'late'> {
  const { places, options } = selection.settings;
  const { findings, skips } = ledger.current;
  const inSession = findings.filter(({ cause }) => cause.session === actor.session);
  const due = new Set(
    inSession.filter(
      (open) => open.cause.agent === actor.agent && isDue(open, occasion) && isCurrent(places.project, open),
    ),
  );
  const untold = skips.filter(({ session, told }) => session === actor.session && !told);
  const status = occasion === 'news' ? 'told' : 'reminded';
  if (due.size + untold.length > 0) {
    ledger.update(() => ({
      findings: findings.map((finding) => (due.has(finding) ? { ...finding, status } : finding)),
      skips: skips.map((skip) => (untold.includes(skip) ? { ...skip, told: true } : skip)),
    }));
  }
  const notes = untold.slice(0, 6).map(({ checker, reason }) => `Hookwright skipped ${checker}: ${reason}`);
  return {
    findings: due.size > 0 ? summarize([...due], occasion, options.maxFindings) : undefined,
    skipped: notes.join('\n') || undefined,
    metrics: { findingsTold: due.size, findingsOpen: inSession.length },
  };
}
