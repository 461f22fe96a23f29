import { loadingRule } from './present';

export const invalidSetting = loadingRule({
  id: 'invalid-setting',
  severity: 'error',
  summary: 'Another setting in the file makes the host drop it',
  description: [
    'Claude Code drops a whole settings file, hooks and permissions included, when most other settings have the',
    'wrong type, as in `"model": 5`. Codex drops a `hooks.json` that has any top-level key besides `hooks` and',
    '`description`, even `$schema`. A plugin is not loaded when its `plugin.json` has no name, or names a hook',
    'file by a path that does not start with `./`.',
  ].join(' '),
});
