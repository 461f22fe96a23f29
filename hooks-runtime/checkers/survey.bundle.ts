import { join, relative } from 'node:path';
import type { CheckerStatus } from '../../contract/checker-status';
import { errorMessage } from '../../base/errors';
import type { Checker } from './checker';
import { listFolder } from './engine/workspace';
import { checkers } from './list';
import type { ToolContext } from './tools/project-tools';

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
export function surveyCheckers(context: ToolContext): CheckerStatus[] {
  const files = someFiles(context.project);
  return checkers.flatMap((checker) => statusOf(checker, files, context) ?? []);
}
