import { loadingRule } from './present';

export const duplicateKey = loadingRule({
  id: 'duplicate-key',
  severity: 'error',
  summary: 'A key appears twice in one object',
  description: [
    'Claude Code silently keeps the last value, so the hooks under an earlier `"PreToolUse"` never run. Codex',
    'drops the file. Merge the two.',
  ].join(' '),
});
