import { isSameEvent } from '../../../hosts/hosts';
import { basename, resolve } from 'node:path';
import { UserError } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import { hookName, hookTarget } from '../../manifests/hook-name';
import type { Hook, Inventory } from '../../manifests/inventory';
import type { HookEntry } from '../../manifests/manifest';
import { counted } from '../../wording';
import type { Verdict } from '../../../hosts/answer/verdict';
import { explain, firingEvent } from '../explain';
import { including } from '../loose-file';
import { eventIn, occurrenceOf } from '../occurrence';
import { isDue, runHooks, type Run, type RunOptions } from '../run/run';
import { SAMPLE_SESSION } from '../samples';
import { mapStrings, readCase, type TestCase } from './case-file';
import { withOwnFiles } from './own-files';

export interface CaseResult {
  file: string;
  name: string;
  /** Empty when the case passes. */
  failures: string[];
  ms: number;
  /** Absent when the case could not be run. */
  run?: Run;
}

/** Whether a clone of the project has this hook too. */
export function travelsWithProject({ source }: HookEntry, project: string): boolean {
  return isInside(project, source.file) && !['local', 'user', 'managed'].includes(source.scope);
}

export function healthOf({ hooks }: Run): Verdict['health'] {
  const healths = hooks.map(({ result }) => result?.verdict.health);
  return (['failed', 'ignored'] as const).find((health) => healths.includes(health)) ?? 'ok';
}

/** The hooks that a case is about, and no others: a developer's own must not change the result. */
function hooksUnderTest({ hook: wanted, payload }: TestCase, project: Inventory): Inventory {
  const root = project.places.project;
  if (!wanted) return { ...project, hooks: project.hooks.filter((hook) => travelsWithProject(hook, root)) };
  const file = resolve(root, wanted.file);
  const inventory = including(project, file);
  const isNamed = (hook: Hook): boolean =>
    wanted.name === undefined || [hookName(hook), hookTarget(hook)].includes(wanted.name);
  const hooks = inventory.hooks.filter((hook) => hook.source.file === file && isNamed(hook));
  const event = eventIn(payload) ?? '';
  if (hooks.some((hook) => isSameEvent(hook.source.host, firingEvent(hook), event))) return { ...inventory, hooks };
  const named = wanted.name === undefined ? '' : ` named "${wanted.name}"`;
  throw new UserError(`${wanted.file} has no ${event} hook${named}. Correct "hook" in the case.`);
}

/** Each different verdict once, with the hooks that gave it where there are several. */
function summariesOf({ hooks }: Run): string {
  const names = new Map<string, string[]>();
  for (const { hook, result } of hooks) {
    if (result) names.set(result.verdict.summary, [...(names.get(result.verdict.summary) ?? []), hookName(hook)]);
  }
  const who = (own: string[]): string => (own.length > 3 ? counted(own.length, 'hook') : own.join(', '));
  return [...names].map(([summary, own]) => (names.size > 1 ? `${who(own)}: ${summary}` : summary)).join('; ');
}

function failuresOf({ expect }: TestCase, run: Run): string[] {
  const results = run.hooks.flatMap(({ result }) => result ?? []);
  const firing = run.hooks.filter(({ fires, result }) => fires || result);
  if (expect.fires === false) return firing.map(({ hook }) => `Expected no hook to fire, but ${hookName(hook)} does.`);
  if (results.length === 0) {
    const related = run.hooks.filter(({ unrelated }) => !unrelated);
    const reasons = new Set(related.map(({ description, reason }) => description ?? reason));
    if (related.some(({ hook }) => hook.inactivity === 'plugin-disabled')) {
      reasons.add('To test a plugin without enabling it, name its hook file in "hook.file".');
    }
    return [['No hook ran.', ...reasons, ...run.notes].join(' ')];
  }
  const summaries = summariesOf(run);
  const told = results.flatMap(({ verdict }) => [...verdict.toModel, ...verdict.toUser]).join('\n');
  const codes = results.map(({ answer }) => answer.exitCode);
  const { outcome, health = 'ok', exitCode, says } = expect;
  return [
    run.outcome !== outcome && `Expected the outcome "${outcome}", got "${run.outcome}" (${summaries}).`,
    healthOf(run) !== health && `Expected the health "${health}", got "${healthOf(run)}" (${summaries}).`,
    exitCode !== undefined &&
      !codes.includes(exitCode) &&
      `Expected exit ${exitCode}, got ${codes.map((code) => code ?? 'none').join(', ')}.`,
    says !== undefined && !told.includes(says) && `Expected the model or the user to be told "${says}".`,
  ].filter((failure) => failure !== false);
}

function playCase(testCase: TestCase, file: string, inventory: Inventory, options: RunOptions): Promise<Run> {
  const { project: root, home } = inventory.places;
  const payload = mapStrings(testCase.payload, (text) =>
    text.replace(/\$\{(project|home)\}/g, (_all, folder) => (folder === 'home' ? home : root)),
  );
  const occurrence = occurrenceOf({ session_id: SAMPLE_SESSION, cwd: root, ...payload }, file, inventory, {
    host: testCase.host,
    startedIn: root,
  });
  // A skill's hook needs a session to fire, so it runs only when the case names it.
  return runHooks(explain(occurrence, inventory), {
    ...options,
    select: (hook) => isDue(hook) || (!hook.certain && testCase.hook !== undefined),
  });
}

/** A case that cannot be read or run is a failed one. */
export async function runCase(
  file: string,
  project: Inventory,
  options: Omit<RunOptions, 'select'>,
): Promise<CaseResult> {
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  let name = basename(file, '.json');
  try {
    const testCase = readCase(file);
    name = testCase.name;
    const inventory = hooksUnderTest(testCase, project);
    const play = (stage: Inventory): Promise<Run> => playCase(testCase, file, stage, options);
    const run = await (testCase.files ? withOwnFiles(testCase.files, inventory, play) : play(inventory));
    return { file, name, failures: failuresOf(testCase, run), ms: elapsed(), run };
  } catch (error) {
    if (!(error instanceof UserError) || options.cancel?.aborted) throw error;
    return { file, name, failures: [error.message], ms: elapsed() };
  }
}
