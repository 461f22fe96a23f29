import { dirname, join, relative } from 'node:path';
import ignore from 'ignore';
import { checkoutOf } from '../../../base/checkout';
import { isInside } from '../../../base/paths';
import { MEGABYTE, readBytes } from '../../../base/text-file';
import type { Disk } from '../engine/disk';
import { folderOf, isShared } from '../reading/anchors';
import { isTestedFor, testedNames } from '../reading/expectations';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const MAX_INDEX_BYTES = 256 * MEGABYTE;

const gitPath = (folder: string, file: string): string => relative(folder, file).replaceAll('\\', '/');

/** The nearest .gitignore that speaks of a file decides. */
function isIgnored(file: string, root: string, disk: Disk): boolean {
  for (let folder = dirname(file); isInside(root, folder) && folder !== dirname(folder); folder = dirname(folder)) {
    const patterns = disk.script(join(folder, '.gitignore'));
    const { ignored, unignored } = patterns
      ? ignore({ ignorecase: false }).add(patterns).test(gitPath(folder, file))
      : {};
    if (ignored || unignored) return ignored === true;
  }
  return false;
}

/** A file may have been added in spite of the patterns. The index spells out each path, so git need not be started. */
function isTracked(file: string): boolean {
  const checkout = checkoutOf(dirname(file));
  return Boolean(
    checkout &&
    readBytes(join(checkout.gitDir, 'index'), MAX_INDEX_BYTES)?.includes(`${gitPath(checkout.root, file)}\0`),
  );
}

export const ignoredScript: Rule = {
  id: 'ignored-script',
  category: 'Commands',
  severity: 'warning',
  summary: 'Committed settings name a script that git ignores',
  description:
    "The hook works in the author's checkout, and is missing from every clone and worktree. Commit the script, or move the hook to the local settings. Installed dependencies, and a script that the command tests for first, are not reported.",
  checkHook: onCommands(function* (subject) {
    const {
      hook: { source },
      context: { places, disk },
    } = subject;
    if (source.plugin || !isShared(source, places) || !subject.targets.some(({ file }) => file)) return;
    const root = folderOf('repository', source, places) ?? places.project;
    const isLeftOut = (file: string): boolean => isIgnored(file, root, disk) && !isTracked(file);
    for (const target of subject.targets) {
      const { file, name, word } = target;
      if (!file || !disk.stat(file)?.isFile() || /[\\/](node_modules|\.?venv)[\\/]/.test(file) || !isLeftOut(file))
        continue;
      if (isLeftOut(source.file) || isTestedFor(target, testedNames(subject))) continue;
      yield {
        range: subject.rangeOf(word),
        message: `Git ignores ${name}, so a clone or a worktree has this hook without its script. Commit the script, or move the hook to the local settings.`,
      };
    }
  }),
};
