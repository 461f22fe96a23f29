import { join, relative } from 'node:path';
import type { CheckerStatus, CheckerSurvey } from '../../contract/checker-status';
import { HOOKS_CHECKER } from '../../contract/validator';
import { errorMessage } from '../../base/errors';
import { groupBy } from '../../base/group-by';
import type { Checker } from './checker';
import { languageOf } from './languages';
import { enabledCheckers, type CheckerSettings } from './list';
import type { ToolContext } from './project/project-tools';
import { listFolder } from './source-text';

const MAX_FOLDERS = 300;
const FILES_PER_CHECKER = 30;
const NOT_SOURCE = /^(\..*|node_modules|venv|env|vendor|dist|build|target|__pycache__)$/;

/** The files nearest to the project's folder first. */
function someFiles(project: string): string[] {
  const [folders, files] = [[project], [] as string[]];
  for (const folder of folders) {
    for (const entry of listFolder(folder).filter(({ name }) => !NOT_SOURCE.test(name))) {
      if (entry.isFile()) files.push(join(folder, entry.name));
      else if (entry.isDirectory() && folders.length < MAX_FOLDERS) folders.push(join(folder, entry.name));
    }
  }
  return files;
}

function statusOf(checker: Checker, files: string[], context: ToolContext): CheckerStatus | undefined {
  let failure: CheckerStatus | undefined;
  for (const path of files.filter((file) => checker.reads(file)).slice(0, FILES_PER_CHECKER)) {
    const status = { name: checker.name, file: relative(context.project, path) };
    try {
      if (checker.locate(path, context)) return status;
    } catch (error) {
      failure ??= { ...status, problem: errorMessage(error) };
    }
  }
  return failure;
}

/** Looks for each checker as an edit would, and starts none. */
export function surveyCheckers(settings: CheckerSettings, trusted: boolean): CheckerSurvey {
  const context = { project: settings.places.project, trusted, env: settings.env };
  const files = someFiles(context.project);
  // Ours needs no tool, and is no language's checker.
  const checkers = enabledCheckers(settings).filter(({ name }) => name !== HOOKS_CHECKER);
  const statusesFor = (some: string[]): CheckerStatus[] =>
    checkers.flatMap((checker) => statusOf(checker, some, context) ?? []);
  const languages = [...groupBy(files, languageOf)].flatMap(([name, own]) => {
    if (!name) return [];
    const checkers = statusesFor(own).flatMap((status) => (status.problem ? [] : status.name));
    return { name, file: relative(context.project, own[0] ?? ''), checkers };
  });
  return { checkers: statusesFor(files), languages };
}
