import { loadingRule } from './present';

export const misspelledEvent = loadingRule({
  id: 'misspelled-event',
  severity: 'error',
  summary: "An event's name is misspelled",
  description: [
    'Event names are case-sensitive, and hooks under any other name never run. This rule also knows what other',
    'agents call the same events, such as `BeforeTool`. Its fix is safe when only the case differs, or when one letter',
    'is off and no other event is as near.',
  ].join(' '),
});
