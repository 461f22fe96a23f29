import { hostTitle } from '../../hosts/hosts';
import { matchedValue } from '../../hosts/matchers/matcher';
import { hookName } from '../manifests/hook-name';
import { displayPath } from '../../base/paths';
import { counted } from '../wording';
import type { HookEntry } from '../manifests/manifest';
import type { Outcome, Verdict } from '../../hosts/answer/verdict';
import type { Explanation, HookExplanation } from './explain';
import type { Occurrence } from './occurrence';
import type { Report, ReportRow, ReportSection, Tone } from './report';
import { isDue, type HookRun, type Run } from './run/run';

const SHOWN_LENGTH = 10_000;

const HEADLINES: Record<Outcome, string> = {
  proceed: 'Not blocked',
  ask: 'The user is asked',
  blocked: 'Blocked',
};

export function subjectOf({ host, event, payload }: Occurrence): string {
  return [hostTitle(host), event, matchedValue(host, event, payload)].filter(Boolean).join(' · ');
}

export function placeOf({ source: { file }, line }: HookEntry, project: string): ReportRow['place'] {
  return { file, line, label: `${displayPath(file, project)}:${line}` };
}

function explanationRow({ hook, fires, certain, reason }: HookExplanation, project: string): ReportRow {
  const sureTone = fires ? 'ok' : 'idle';
  return {
    tone: certain ? sureTone : 'unknown',
    title: hookName(hook),
    place: placeOf(hook, project),
    summary: reason,
  };
}

function silentSections(silent: readonly HookExplanation[], project: string): ReportSection[] {
  const rows = (wanted: boolean): ReportRow[] =>
    silent.filter(({ unrelated }) => unrelated === wanted).map((entry) => explanationRow(entry, project));
  return [
    { title: 'Does not fire', rows: rows(false) },
    { title: 'On other events', rows: rows(true), folded: true },
  ];
}

export function explanationReport({ occurrence, hooks, notes }: Explanation, project: string): Report {
  const firing = hooks.filter(({ fires }) => fires);
  const possible = hooks.filter(({ fires, certain }) => !fires && !certain);
  const silent = hooks.filter(({ fires, certain }) => !fires && certain);
  const sure = firing.every(({ certain }) => certain);
  const count = counted(firing.length, 'hook');
  const verb = firing.length === 1 ? 'fires' : 'fire';
  return {
    subject: subjectOf(occurrence),
    tone: firing.length > 0 ? 'ok' : 'idle',
    headline: firing.length > 0 ? `${count} ${sure ? verb : 'can fire'}` : 'No hook fires',
    notes,
    sections: [
      { title: 'Fires', rows: firing.map((entry) => explanationRow(entry, project)) },
      { title: 'Depends on the session', rows: possible.map((entry) => explanationRow(entry, project)) },
      ...silentSections(silent, project),
    ],
  };
}

function toneOf({ outcome, health }: Verdict): Tone {
  if (health === 'failed') return 'error';
  if (outcome !== 'proceed') return outcome;
  return health === 'ok' ? 'ok' : 'warning';
}

function runRow(run: HookRun, project: string): ReportRow {
  const row = explanationRow(run, project);
  const caveat = run.certain ? `The host would not run it for this event. ${run.reason}` : run.reason;
  const caveats = isDue(run) && run.certain ? [] : [caveat];
  if (!run.result) return { ...row, tone: 'unknown', summary: run.description ?? run.reason, notes: caveats };
  const { answer, ms, verdict } = run.result;
  const told = [verdict.toModel.join('\n'), verdict.toUser.join('\n')];
  const blocks = [
    { label: 'The model is told', text: told[0] ?? '' },
    { label: 'The user is told', text: told[1] ?? '' },
    { label: 'New input', text: verdict.updatedInput ? JSON.stringify(verdict.updatedInput, null, 2) : '' },
    ...[
      { label: run.hook.type === 'http' ? 'Response' : 'stdout', text: answer.stdout.trimEnd() },
      { label: 'stderr', text: answer.stderr.trimEnd() },
    ].filter(({ text }) => !told.includes(text)),
  ];
  const exit = answer.exitCode === null || run.hook.type === 'http' ? [] : [`exit ${answer.exitCode}`];
  return {
    ...row,
    tone: toneOf(verdict),
    facts: [...exit, `${ms} ms`],
    summary: verdict.summary,
    notes: [...caveats, ...verdict.notes],
    blocks: blocks
      .filter(({ text }) => text)
      .map(({ label, text }) => ({
        label,
        text: text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text,
      })),
  };
}

export function runReport({ occurrence, hooks, outcome, notes }: Run, project: string): Report {
  const wasChosen = ({ result, description }: HookRun): boolean => Boolean(result ?? description);
  const rows = hooks.filter(wasChosen).map((run) => runRow(run, project));
  const verdicts = hooks.flatMap(({ result }) => result?.verdict ?? []);
  const forced = hooks.some((run) => run.result && run.certain && !isDue(run));
  const troubled = verdicts.some(({ health }) => health !== 'ok');
  const quietTone = verdicts.length === 0 ? 'idle' : 'ok';
  const proceedingTone = troubled ? 'warning' : quietTone;
  const headline = verdicts.length === 0 ? 'No hook was run' : HEADLINES[outcome];
  const silent = hooks.filter((run) => !wasChosen(run));
  return {
    subject: subjectOf(occurrence),
    tone: forced ? 'warning' : outcome === 'proceed' ? proceedingTone : outcome,
    headline: forced ? 'The host would not run this hook' : headline,
    notes,
    sections: [{ title: 'Answers', rows }, ...silentSections(silent, project)],
  };
}
