import type { Contributions } from '../contributions';

export const contributions = {
  commands: [],
  activationEvents: ['workspaceContains:.claude/state/findings.json'],
} as const satisfies Contributions;
