import * as z from 'zod/mini';
import { SHELL_TOOLS } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';
import { texts } from '../option-schemas';

const options = {
  on: option(() => z.array(z.enum(['commit', 'push'])), ['commit', 'push'], 'The git commands that need evidence'),
  require: option(
    () => z.array(z.enum(['tests', 'commands', 'audit'])),
    ['tests'],
    'The evidence: any of `tests`, `commands`, `audit`',
    'append',
  ),
  commands: option(texts, [], 'With `commands`: each must have exited 0 on this content', 'ignore'),
  auditor: option(() => z.string(), 'auditor', 'With `audit`: the subagent type whose verdict counts'),
  auditCommand: option(
    () => z.optional(z.string()),
    undefined,
    'With `audit`: a command that gives the verdict instead',
    'ignore',
  ),
  maxAge: option(() => z.number().check(z.positive()), 5 * 60 * 60, 'Seconds after which evidence lapses'),
  protectedBranches: option(
    () => z.array(z.string()),
    [],
    'Globs of branches that the agent may not commit or push to',
    'append',
  ),
  base: option(() => z.string(), '@{upstream}', "What a push's audit compares with"),
};

export type CommitGateOptions = OptionsOf<typeof options>;

export const commitGate = defineFeature<CommitGateOptions>({
  id: 'commit-gate',
  summary: 'Refuse a commit or push without passing tests for its content',
  protective: true,
  options,
  subscriptions: () => [{ moment: 'prompt' }, { moment: 'before-tool', tools: SHELL_TOOLS }],
  handler: async () => (await import('../gates.bundle')).commitGate,
  inspector: () => import('./inspect'),
});
