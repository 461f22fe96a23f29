import { removal } from '../engine/edits';
import { matcherRule, type GroupFixes } from './present';

const removeMatcher: GroupFixes = ({ manifest, hooks: [hook] }) => {
  const edits = hook.matcherOwner && removal(manifest, [...hook.matcherOwner.path, 'matcher']);
  return edits ? [{ title: 'Remove the matcher', safe: false, edits }] : [];
};

export const ignoredMatcher = matcherRule(
  {
    id: 'ignored-matcher',
    severity: 'warning',
    summary: 'The event ignores matchers',
    description: [
      'Events such as Stop and UserPromptSubmit have nothing to match on, so their hooks run every time, whatever',
      'the matcher says.',
    ].join(' '),
  },
  removeMatcher,
);
