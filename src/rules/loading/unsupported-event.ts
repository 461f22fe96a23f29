import { loadingRule } from './present';

export const unsupportedEvent = loadingRule({
  id: 'unsupported-event',
  severity: 'error',
  summary: 'The event belongs to the other host',
  description: [
    'The hosts share only some events, and each skips the hooks of the rest. [Events](events.md) lists',
    'both sets.',
  ].join(' '),
});
