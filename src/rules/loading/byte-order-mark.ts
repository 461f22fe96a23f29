import { loadingRule } from './present';

export const byteOrderMark = loadingRule({
  id: 'byte-order-mark',
  severity: 'error',
  summary: 'A byte order mark makes the host drop the file',
  description: [
    "Codex's JSON files and a Claude Code plugin's hook files must not start with a byte order mark. Claude Code's",
    'settings may. Save the file as UTF-8 without one.',
  ].join(' '),
});
