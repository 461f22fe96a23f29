import { defineFeature, option, type OptionsOf } from '../../../contract/feature';
import { texts } from '../option-schemas';

const options = {
  testCommands: option(texts, [], 'More commands that run tests, each as its first words: `./scripts/ci`'),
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
