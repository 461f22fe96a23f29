import { defineFeature } from '../../feature';

export const turns = defineFeature<object>({
  id: 'turns',
  summary: 'Count and time turns, and the files edited in each',
  onByDefault: true,
  options: {},
  independent: true,
  subscriptions: () => [
    { moment: 'prompt' },
    { moment: 'after-tool', tools: ['edit'], mode: 'observe' },
    { moment: 'stop' },
  ],
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
