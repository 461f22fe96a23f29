import { loadingRule } from './present';

export const unsupportedHandler = loadingRule({
  id: 'unsupported-handler',
  severity: 'error',
  summary: 'The event or the host does not run this type of handler',
  description: [
    'Claude Code runs `prompt` and `agent` handlers on some events only, and skips `http` handlers on Setup and',
    'SessionStart. Codex skips `prompt` and `agent` handlers, and drops a file that has an `http` one.',
    '[Events](events.md) lists the types of each event.',
  ].join(' '),
});
