import { loadingRule } from './present';

export const ignoredField = loadingRule({
  id: 'ignored-field',
  severity: 'warning',
  summary: 'A field looks effective but is ignored',
  description: [
    'Claude Code and Codex accept unknown fields in silence. A hook with `"enabled": false` still runs, an `if` on a matcher',
    'group filters nothing, `once` works only in a skill, and Codex runs a command without its `args`. Notes such',
    'as `description` are never reported.',
  ].join(' '),
});
