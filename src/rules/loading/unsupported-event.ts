import { loadingRule } from './present';

export const unsupportedEvent = loadingRule({
  id: 'unsupported-event',
  severity: 'error',
  summary: 'The event belongs to another host',
  description: [
    'Each host has its own events, and never runs a hook under an event that only another host has.',
    '[Events](events.md) lists them for each host.',
  ].join(' '),
});
