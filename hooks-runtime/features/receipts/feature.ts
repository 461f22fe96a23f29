import { defineFeature, option, type OptionsOf } from '../../feature';
import { texts } from '../option-schemas';

const options = {
  testCommands: option(texts, [], 'More commands that run tests, each as its first words: `./scripts/ci`'),
};

export type ReceiptsOptions = OptionsOf<typeof options>;

export const receipts = defineFeature<ReceiptsOptions>({
  id: 'receipts',
  summary: 'Record which tests ran on exactly which files',
  onByDefault: true,
  options,
  subscriptions: () =>
    (['before-tool', 'after-tool', 'tool-failure'] as const).map((moment) => ({ moment, tools: ['shell'] })),
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
