import { SHELL_TOOLS } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';
import { texts } from '../option-schemas';

const options = {
  testCommands: option(texts, [], 'More commands that run tests, each as its first words: `./scripts/ci`'),
  ignore: option(
    texts,
    ['*.md', '*.markdown', '{CHANGELOG,CHANGES}{,.txt,.rst,.adoc}'],
    'Globs of files that no test is about: the gates want no new test run when only these change',
    'ignore',
  ),
};

export type ReceiptsOptions = OptionsOf<typeof options>;

export const receipts = defineFeature<ReceiptsOptions>({
  id: 'receipts',
  summary: 'Record which tests ran on exactly which files',
  onByDefault: true,
  options,
  subscriptions: () =>
    (['before-tool', 'after-tool', 'tool-failure'] as const).map((moment) => ({ moment, tools: SHELL_TOOLS })),
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
