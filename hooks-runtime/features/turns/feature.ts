import { EDIT_TOOLS } from '../../../contract/event';
import { defineFeature } from '../../../contract/feature';

export const turns = defineFeature<object>({
  id: 'turns',
  summary: 'Count and time turns, and the files edited in each',
  onByDefault: true,
  options: {},
  subscriptions: () => [
    { event: 'UserPromptSubmit' },
    { event: 'PostToolUse', tools: EDIT_TOOLS, mode: 'observe' },
    { event: 'Stop' },
  ],
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
