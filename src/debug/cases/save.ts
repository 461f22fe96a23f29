import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../../base/errors';
import { slashedRelative } from '../../../base/paths';
import { staysInside } from '../../install/runtime-files';
import { hookName, hookTarget } from '../../manifests/hook-name';
import { applyChanges } from '../../manifests/edit/file-change';
import type { HookEntry } from '../../manifests/manifest';
import type { JsonObject } from '../../../hosts/answer/stdout';
import { OUTCOMES } from '../../../hosts/answer/verdict';
import { firingEvent } from '../explain';
import { isDue, type Run } from '../run/run';
import { withoutSession } from '../samples';
import { CASES_FOLDER, mapStrings, type TestCase } from './case-file';
import { readOwnFiles } from './own-files';
import { healthOf, travelsWithProject } from './run-case';

/** `same` is just what the run gave, a failure included. */
export const EXPECTATIONS = [...OUTCOMES, 'same'] as const;
export type Expectation = (typeof EXPECTATIONS)[number];

interface NewCase {
  name: string;
  expected: Expectation;
  /** The project's files that it brings. */
  files?: readonly string[];
}

function portable(payload: JsonObject, project: string, home: string): JsonObject {
  const replaceFolder = (text: string, folder: string, name: string): string =>
    // Only the whole folder: /work/app must not change /work/app2.
    text.split(folder).reduce((done, rest) => done + (/^[\w.-]/.test(rest) ? folder : `\${${name}}`) + rest);
  return mapStrings(withoutSession(payload), (text) =>
    replaceFolder(replaceFolder(text, project, 'project'), home, 'home'),
  );
}

/** By its short name where that is unique, which outlives small edits of the command. */
function nameOf(hook: HookEntry, run: Run): string {
  const namesakes = run.hooks.filter(
    ({ hook: other }) =>
      other.source.file === hook.source.file && other.event === hook.event && hookName(other) === hookName(hook),
  );
  return namesakes.length > 1 ? hookTarget(hook) : hookName(hook);
}

/** The one hook that ran, or the file that the run was limited to. A plugin's is always named, since a clone may not enable it. */
function subjectOf(run: Run, project: string): TestCase['hook'] {
  const ran = run.hooks.filter(({ result }) => result);
  const concerned = ran.length > 0 ? ran : run.hooks.filter(({ unrelated }) => !unrelated);
  const hook = concerned[0]?.hook;
  if (!hook || !travelsWithProject(hook, project) || firingEvent(hook) !== run.occurrence.event) return undefined;
  const file = slashedRelative(project, hook.source.file);
  if (ran.length === 1) return { file, name: nameOf(hook, run) };
  const others = hook.source.plugin && ran.length > 0 ? ran : run.hooks;
  const isAlone = others.every((other) => other.hook.source.file === hook.source.file);
  // Naming the file of a plugin that is not enabled would start its hooks.
  return isAlone && hook.inactivity !== 'plugin-disabled' ? { file } : undefined;
}

function expectationOf(expected: Expectation, run: Run): TestCase['expect'] {
  const ran = run.hooks.filter(({ result }) => result);
  const health = healthOf(run);
  if (expected !== 'same' && (expected !== run.outcome || health !== 'ok')) return { outcome: expected };
  if (!ran.some((hook) => isDue(hook) || !hook.certain)) return { outcome: 'proceed', fires: false };
  const only = ran.length === 1 ? ran[0] : undefined;
  const exitCode = only?.hook.type === 'command' ? (only.result?.answer.exitCode ?? undefined) : undefined;
  return { outcome: run.outcome, health: health === 'ok' ? undefined : health, exitCode };
}

function caseOf({ name, expected, files = [] }: NewCase, run: Run, project: string): TestCase {
  const ran = run.hooks.filter(({ result }) => result);
  const foreign = ran.find(({ hook }) => !travelsWithProject(hook, project));
  if (foreign) {
    throw new UserError(
      `${foreign.hook.source.file} is not shared with the project, so a test case could not run its hook anywhere else. Move the hook to the project's settings, or test another.`,
    );
  }
  return {
    version: 1,
    name,
    host: run.occurrence.host,
    hook: subjectOf(run, project),
    payload: portable(run.occurrence.payload, project, run.inventory.places.home),
    files: files.length > 0 ? readOwnFiles(files, project) : undefined,
    expect: expectationOf(expected, run),
  };
}

function freeFile(name: string, project: string): string {
  const folder = join(project, CASES_FOLDER);
  if (!staysInside(project, folder)) {
    throw new UserError(`${folder} leads outside the project. Make it a real folder to save cases.`);
  }
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 60) ?? 'case';
  for (let count = 1; ; count += 1) {
    const file = join(folder, `${stem}${count > 1 ? `-${count}` : ''}.json`);
    if (!existsSync(file)) return file;
  }
}

/** Writes a new case with the run's payload, and returns its path. */
export async function saveCase(newCase: NewCase, run: Run, project: string): Promise<string> {
  const after = `${JSON.stringify(caseOf(newCase, run, project), null, 2)}\n`;
  const file = freeFile(newCase.name, project);
  await applyChanges([{ file, before: undefined, after }]);
  return file;
}
