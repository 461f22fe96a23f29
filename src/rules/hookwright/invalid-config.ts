import type { Rule } from '../rule';
import { problemsOfKind, valueRange } from './config-problems';

export const invalidConfig: Rule = {
  id: 'invalid-config',
  category: 'Hookwright',
  severity: 'error',
  summary: 'A value in hookwright.json has the wrong type, or the file cannot be read',
  description:
    'The runtime ignores the value, and uses the default. [Config](config.md) lists each option with its type.',
  checkConfig: (context) =>
    problemsOfKind(context, 'invalid', 'unreadable').map(({ path, message }) => ({
      range: valueRange(context, path),
      message,
    })),
};
