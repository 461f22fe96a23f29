import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { unlessMissing, UserError } from '../../../base/errors';
import { placesOf } from '../../../contract/places';
import { CASES_FOLDER, caseFilesIn } from '../../debug/cases/case-file';
import { runCase, type CaseResult } from '../../debug/cases/run-case';
import type { Report, ReportRow } from '../../debug/report';
import { foldersAbove } from '../../install/folders-above';
import { loadInventory } from '../../manifests/inventory';
import { absolutePath, displayPath } from '../../../base/paths';
import { currentProject } from '../../rules/check-paths';
import type { Command } from '../command';
import { untilInterrupted } from '../interrupt';
import { reportText } from '../report-text';

function caseFilesAt(path: string, cwd: string): string[] {
  const absolute = absolutePath(cwd, path);
  if (unlessMissing(() => statSync(absolute))?.isFile()) return [absolute];
  const files = caseFilesIn(absolute);
  if (files.length === 0)
    throw new UserError(`${path} holds no test case. Save one with "hookwright run --save NAME".`);
  return files;
}

function testReport(results: CaseResult[], failed: number, cwd: string): Report {
  const rows = results.map(({ file, name, failures, ms, run }): ReportRow => {
    const notes =
      failures.length > 0 ? [...new Set(run?.hooks.flatMap(({ result }) => result?.verdict.notes ?? []))] : [];
    const place = { file, line: 1, label: displayPath(file, cwd) };
    return {
      tone: failures.length > 0 ? 'error' : 'ok',
      title: name,
      place,
      facts: [`${ms} ms`],
      summary: failures.join('\n'),
      notes,
    };
  });
  const headline = `${results.length - failed} passed, ${failed} failed`;
  return {
    subject: 'Hook tests',
    tone: failed > 0 ? 'error' : 'ok',
    headline,
    notes: [],
    sections: [{ title: 'Cases', rows }],
  };
}

export const testCommand: Command = {
  name: 'test',
  summary: `Run the test cases in ${CASES_FOLDER}, or in the files and folders named`,
  positionals: '[PATH...]',
  options: {},
  async run({ cwd, env, positionals }) {
    const here = placesOf(cwd, env);
    const withCases = [here, ...foldersAbove(here)].find((places) => existsSync(resolve(places.project, CASES_FOLDER)));
    const project = withCases?.project ?? currentProject(cwd, env);
    const paths = positionals.length > 0 ? positionals : [displayPath(resolve(project, CASES_FOLDER), cwd)];
    const files = paths.flatMap((path) => caseFilesAt(path, cwd));
    const inventory = loadInventory(placesOf(project, env));
    const results: CaseResult[] = [];
    await untilInterrupted(async (cancel) => {
      for (const file of files) results.push(await runCase(file, inventory, { env, cancel }));
    });
    const failed = results.filter(({ failures }) => failures.length > 0).length;
    const cases = results.map(({ file, name, failures, ms, run }) => ({
      file: displayPath(file, cwd),
      name,
      passed: failures.length === 0,
      failures,
      outcome: run?.outcome ?? null,
      ms,
    }));
    return {
      exitCode: failed > 0 ? 1 : 0,
      text: reportText(testReport(results, failed, cwd)),
      json: { cases, passed: results.length - failed, failed },
    };
  },
};
