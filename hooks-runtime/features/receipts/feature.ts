import * as z from 'zod/mini';
import { defineFeature, option, type OptionsOf } from '../../contract/feature';

const options = {
  testCommands: option(
    () => z.array(z.string().check(z.minLength(1))),
    [],
    'More commands that run tests, each as its first words: `./scripts/ci`',
  ),
};

export type ReceiptsOptions = OptionsOf<typeof options>;

export const receipts = defineFeature<ReceiptsOptions>({
  id: 'receipts',
  summary: 'Record which tests ran on exactly which files',
  onByDefault: true,
  hosts: { codex: 'The outcome is unknown unless the command ends in `; echo "exit=$?"`' },
  options,
  subscriptions: () => ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'].map((event) => ({ event, tools: ['Bash'] })),
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
