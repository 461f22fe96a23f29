import { basename } from 'node:path';
import { repositoryOf } from '../../../base/checkout';
import { effectsOf } from '../../scripts/summary';
import { folderOf, isShared } from '../reading/anchors';
import { isTestedFor, testedNames } from '../reading/expectations';
import { isLeftOutOfGit } from '../reading/git-ignore';
import { ordinaryEffects } from '../reading/intentions';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

const INSTALLED = /[\\/](node_modules|\.?venv)[\\/]/;

export const ignoredScript: Rule = {
  id: 'ignored-script',
  category: 'Commands',
  severity: 'warning',
  summary: 'Committed settings name a script that git ignores',
  description:
    "The hook works in the author's checkout, and is missing from every clone and worktree. The same goes for the files that a script loads. Commit them, or move the hook to the local settings. Installed dependencies, and a file that is tested for first, are not reported.",
  checkHook: onCommands(function* (subject) {
    const {
      hook: { source },
      context: { places, disk },
    } = subject;
    if (!isShared(source, places) || !subject.targets.some(({ file }) => file)) return;
    const root = source.plugin
      ? repositoryOf(source.plugin.root).root
      : (folderOf('repository', source, places) ?? places.project);
    const isLeftOut = (file: string): boolean =>
      !INSTALLED.test(file) && isLeftOutOfGit(file, root, disk) && !isLeftOutOfGit(source.file, root, disk);
    const remedy = source.plugin ? 'Commit it.' : 'Commit the script, or move the hook to the local settings.';
    const message = (file: string): string =>
      `Git ignores ${basename(file)}, so a clone or a worktree has this hook without it. ${remedy}`;
    for (const target of subject.targets) {
      const { file, word } = target;
      if (file && disk.stat(file)?.isFile() && isLeftOut(file) && !isTestedFor(target, testedNames(subject)))
        yield { range: subject.rangeOf(word), message: message(file) };
    }
    const effects = ordinaryEffects(subject.behaviour);
    for (const { file, isOptional, at } of [...effectsOf(effects, 'load'), ...effectsOf(effects, 'script')]) {
      const from = at.source.file;
      if (from && !isOptional && isLeftOut(file) && !isLeftOut(from))
        yield { ...subject.mark(at), message: message(file) };
    }
  }),
};
