import { loadingRule } from './present';

export const unreadFile = loadingRule({
  id: 'unread-file',
  severity: 'error',
  summary: 'Hooks are in a file that no host reads',
  description: [
    'Claude Code reads `settings.json` and `settings.local.json`, not `.claude/hooks.json` or',
    "`.claude/hooks/*.json`. A plugin's hooks go in `hooks/hooks.json` or a file that its `plugin.json` names, not",
    "in its agents. In a linked git worktree Codex reads the main checkout's `hooks.json`.",
  ].join(' '),
});
