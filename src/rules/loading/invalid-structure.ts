import { loadingRule } from './present';

export const invalidStructure = loadingRule({
  id: 'invalid-structure',
  severity: 'error',
  summary: 'An event or a matcher group has the wrong shape',
  description: [
    'Each event is a list of groups, and each group has a `hooks` list of handlers and perhaps a `matcher` string.',
    'Claude Code skips a malformed group, or drops the whole file when the event is PreToolUse, PermissionRequest',
    'or PreSkillShellCommand. Codex drops the file for a wrong type, and silently skips a handler outside a group.',
  ].join(' '),
});
