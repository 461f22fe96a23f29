import { onCommandsOfAnyShell } from '../reading/subject';
import type { Rule } from '../rule';

export const VERSIONED_FOLDER = /[\\/][^\\/]{0,80}?\d+\.\d+\.\d+[^\\/]{0,40}[\\/]/;

export const versionedPath: Rule = {
  id: 'versioned-path',
  category: 'Commands',
  severity: 'hint',
  summary: 'A path leads into a folder that an update will remove',
  description:
    'Plugin caches, editor extensions and version managers keep each release in a folder of its own, and delete the old one. A hook that points there works until the next update. Use a path that stays, or `${CLAUDE_PLUGIN_ROOT}` within a plugin.',
  checkHook: onCommandsOfAnyShell(function* (subject) {
    for (const { word, file, anchor } of subject.targets) {
      if (!file || (anchor && anchor !== 'home') || !VERSIONED_FOLDER.test(word.approximate)) continue;
      if (!subject.context.disk.stat(file)) continue;
      yield {
        range: subject.rangeOf(word),
        message: 'This path holds a version number, so the next update may remove it. Use a path that stays.',
      };
    }
  }),
};
