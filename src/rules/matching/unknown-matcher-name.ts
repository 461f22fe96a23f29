import { matcherRule } from './present';

export const unknownMatcherName = matcherRule({
  id: 'unknown-matcher-name',
  severity: 'hint',
  summary: 'A matcher names a tool or a value that Hookwright does not know',
  description: [
    "The name may be newer than Hookwright's model of the host, or your own. If it is neither, it never matches.",
  ].join(' '),
});
