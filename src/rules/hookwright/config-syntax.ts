import type { Rule } from '../rule';
import { problemsOfKind } from './config-problems';

export const configSyntax: Rule = {
  id: 'config-syntax',
  category: 'Hookwright',
  severity: 'error',
  summary: 'hookwright.json is not valid JSON',
  description:
    'The runtime uses what it can read of the file, and a guard that the file names asks before it lets anything through. Comments and trailing commas are allowed.',
  checkConfig: (context) =>
    problemsOfKind(context, 'syntax').map(({ offset = 0, message }) => {
      const start = Math.max(0, Math.min(offset, context.text.trimEnd().length - 1));
      return { range: { start, end: start + 1 }, message };
    }),
};
