import * as vscode from 'vscode';
import { displayPath } from '../../../base/paths';
import type { Outcome } from '../../../hosts/answer/verdict';
import { eventOf } from '../../../hosts/hosts';
import { fileNamedBy } from '../../debug/cases/own-files';
import { healthOf } from '../../debug/cases/run-case';
import { saveCase, type Expectation } from '../../debug/cases/save';
import { subjectOf } from '../../debug/hook-reports';
import type { Run } from '../../debug/run/run';
import { plainLabel } from '../plain-label';
import type { Project } from '../projects/projects';
import { askText, pick } from '../prompts';
import type { Services } from '../services';
import { CaseExplorer } from './case-explorer';

const TITLE = 'Save as Test Case';

const OUTCOME_LABELS: Record<Outcome, string> = {
  blocked: 'It is blocked',
  ask: 'The user is asked',
  proceed: 'It goes ahead',
};

/** What happened comes first only if the hooks worked: a broken guard lets through what it should block. */
async function askExpectation(run: Run): Promise<Expectation> {
  const event = eventOf(run.occurrence.host, run.occurrence.event);
  const possible: Outcome[] = [
    ...(event?.canBlock ? (['blocked'] as const) : []),
    ...(event?.answerFields.includes('permissionDecision') ? (['ask'] as const) : []),
    'proceed',
  ];
  const worked = healthOf(run) === 'ok';
  const items = [...new Set(worked ? [run.outcome, ...possible] : possible)].map((expected) => ({
    label: OUTCOME_LABELS[expected],
    description: worked && expected === run.outcome ? 'as in this run' : 'the case fails until the hook does this',
    expected,
  }));
  const summaries = run.hooks.flatMap(({ result }) => result?.verdict.summary ?? []).join('; ');
  const same = { label: 'The same as in this run', description: plainLabel(summaries), expected: 'same' } as const;
  return (await pick(TITLE, 'What should happen?', worked ? items : [...items, same])).expected;
}

async function askFiles({ occurrence }: Run, project: string): Promise<string[]> {
  const file = fileNamedBy(occurrence.payload, project);
  if (!file) return [];
  const name = plainLabel(displayPath(file, project));
  const items = [
    { label: 'Use the working tree', detail: 'The hook sees the project as it is when the case runs.', files: [] },
    { label: `Keep a copy of ${name}`, detail: 'The hook sees only its own code and this copy.', files: [file] },
  ];
  return (await pick(TITLE, 'Which files should the case run on?', items)).files;
}

export async function saveRun(services: Services, run: Run, project: Project): Promise<void> {
  const expected = await askExpectation(run);
  const files = await askFiles(run, project.path);
  const name = await askText(
    TITLE,
    'Name the case. It is saved in the repository, so leave no secret in it.',
    `${subjectOf(run.occurrence).replaceAll(' · ', ' ')}: ${expected === 'same' ? run.outcome : expected}`,
    (text) => (text.trim() ? undefined : 'A case needs a name.'),
  );
  const file = await saveCase({ name: name.trim(), expected, files }, run, project.path);
  services.get(CaseExplorer).refresh();
  await vscode.window.showTextDocument(vscode.Uri.file(file), { viewColumn: vscode.ViewColumn.One, preview: false });
}
