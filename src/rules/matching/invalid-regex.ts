import { matcherRule } from './present';

export const invalidRegex = matcherRule({
  id: 'invalid-regex',
  severity: 'error',
  summary: 'A matcher is not a valid regex',
  description: [
    'A matcher with any character besides letters, digits and list separators is a regex, and one that does not',
    "compile never matches. It is not a glob: write `.*Edit`, not `*Edit`. Codex uses Rust's syntax, which has no",
    'look-around or backreferences.',
  ].join(' '),
});
