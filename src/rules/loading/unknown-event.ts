import { loadingRule } from './present';

export const unknownEvent = loadingRule({
  id: 'unknown-event',
  severity: 'warning',
  summary: 'The event is unknown, and may be newer than Hookwright',
  description: [
    'The release of the host that Hookwright was compared with has no such event, and nothing is close to the',
    'name. If your release has it, switch this rule off.',
  ].join(' '),
});
