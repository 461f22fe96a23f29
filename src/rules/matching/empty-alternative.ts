import { matcherRule } from './present';

export const emptyAlternative = matcherRule({
  id: 'empty-alternative',
  severity: 'warning',
  summary: 'A stray `|` makes a regex match every tool',
  description: [
    'An empty branch of a regex matches any name. That is how `tool == "Edit" || tool == "Write"` or `Edit.*|`',
    'comes to run on every tool call.',
  ].join(' '),
});
