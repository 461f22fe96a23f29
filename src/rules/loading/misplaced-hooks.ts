import { loadingRule } from './present';

export const misplacedHooks = loadingRule({
  id: 'misplaced-hooks',
  severity: 'error',
  summary: 'Events stand outside the `hooks` key',
  description: [
    'Events belong directly in the top-level `hooks` object. Elsewhere they never run, and Claude Code drops the',
    'whole file when they may be guards: PreToolUse, PermissionRequest or PreSkillShellCommand hooks, or a matcher',
    'group that names no event.',
  ].join(' '),
});
