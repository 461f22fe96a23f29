import { matcherRule } from './present';

export const deadMatcher = matcherRule({
  id: 'dead-matcher',
  severity: 'error',
  summary: 'A matcher, or a name in it, can never match',
  description: [
    'Names are compared exactly and with their case: `bash`, `Edit Write`, `/Bash/` and `mcp__server` match',
    'nothing, nor does a value that the event never has. Codex does not split a list at commas. It is an error',
    'when nothing else in the matcher can match, a warning when a tool is missed, and a hint for a harmless',
    'leftover such as `MultiEdit`.',
  ].join(' '),
});
