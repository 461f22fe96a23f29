import { loadingRule } from './present';

export const invalidSyntax = loadingRule({
  id: 'invalid-syntax',
  severity: 'error',
  summary: 'The file is not valid JSON, TOML or YAML',
  description: [
    'Claude Code and Codex read strict JSON: one comment or trailing comma costs the whole file, in Claude Code its',
    '`permissions.deny` too, and `claude -p` says nothing about it. Codex does not start with a broken',
    '`config.toml`. Broken frontmatter costs a skill or an agent its hooks.',
  ].join(' '),
});
