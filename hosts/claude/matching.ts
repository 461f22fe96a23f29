import { asText } from '../../base/json';
import { namesOrRegex, type Matching } from '../behaviour/matching';
import { matchesBashRule } from './bash-rule';
import { matchesPathRule } from './path-rule';

const PLAIN_NAME_EVENTS = ['FileChanged', 'StopFailure'];

export const claudeMatching: Matching = {
  summary:
    'A matcher of only letters, digits, spaces and `_ - , |` is a list of exact names, split at `|` or `,`. On FileChanged and StopFailure only `_` and `|` may join them. Anything else is an unanchored JavaScript regex.',
  parse: (event, matcher) =>
    namesOrRegex(matcher, PLAIN_NAME_EVENTS.includes(event) ? /^[\w|]+$/ : /^[\w|, -]+$/, RegExp),
  valueIn: (event, payload) => (event === 'FileChanged' ? asText(payload.file_path)?.split(/[\\/]/).at(-1) : undefined),
  conditions: {
    matches(tool, pattern, payload, places) {
      const input = (payload.tool_input ?? {}) as Record<string, unknown>;
      if (tool === 'Bash') return typeof input.command === 'string' && matchesBashRule(pattern, input.command);
      const path = asText(input.file_path ?? input.notebook_path);
      return path === undefined
        ? undefined
        : matchesPathRule(pattern, path, asText(payload.cwd) ?? places.project, places);
    },
    examples: { Bash: 'git *', Edit: '*.ts', Write: '*.ts', Read: '.env' },
  },
};
