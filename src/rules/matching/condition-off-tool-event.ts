import type { HookEntry, Manifest } from '../../manifests/manifest';
import { removal } from '../engine/edits';
import type { Fix } from '../rule';
import { conditionRule } from './present';

function removeCondition(hook: HookEntry, manifest: Manifest): Fix[] {
  const edits = removal(manifest, [...hook.path, 'if']);
  return edits ? [{ title: 'Remove "if"', safe: false, edits }] : [];
}

export const conditionOffToolEvent = conditionRule(
  {
    id: 'condition-off-tool-event',
    severity: 'error',
    summary: 'An `if` stands on an event without a tool call',
    description: [
      'Claude Code tests `if` against a tool call. On any other event, a handler with an `if` never runs.',
    ].join(' '),
  },
  removeCondition,
);
