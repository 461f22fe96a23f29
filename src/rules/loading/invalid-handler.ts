import { loadingRule } from './present';

export const invalidHandler = loadingRule({
  id: 'invalid-handler',
  severity: 'error',
  summary: 'A handler lacks a field, or has one of the wrong type',
  description: [
    'Claude Code skips such a handler, or drops the whole file when the event is PreToolUse, PermissionRequest or',
    'PreSkillShellCommand. Codex drops the whole file on any event, and takes only whole numbers as timeouts.',
  ].join(' '),
});
