import { isDeepStrictEqual } from 'node:util';
import { itemsOf, nodeAt } from '../../../base/syntax/tree';
import { hosts } from '../../../hosts/hosts';
import { removal } from '../engine/edits';
import type { Fix, Rule } from '../rule';
import { actionRange, placeOfEarlier, twinsIn, type Twins } from './twins';

function removing({ earlier, later: { hook, manifest }, isCovered }: Twins): Fix[] {
  const isAlone = itemsOf(nodeAt(hook.group, ['hooks'])).length === 1;
  const edits = isCovered ? removal(manifest, isAlone ? hook.path.slice(0, -2) : hook.path) : undefined;
  // Codex trusts a handler by its position, so a removal sends those after it back for review.
  const isCopy = earlier.hook.matcher === hook.matcher && isDeepStrictEqual(earlier.hook.fields, hook.fields);
  const safe = isCopy && hosts[hook.source.host].running.twins !== undefined && earlier.manifest === manifest;
  return edits ? [{ title: 'Remove the duplicate', edits, safe }] : [];
}

export const duplicateHook: Rule = {
  id: 'duplicate-hook',
  category: 'Intent',
  severity: 'warning',
  summary: 'A handler repeats an earlier one',
  description:
    'Claude Code runs identical handlers once, across groups and settings files, with the options of the last: there the copy is only clutter, and a hint. Codex runs each copy, so the work is done twice at the same time, and that is a warning.',
  *checkAll(surroundings) {
    for (const twins of twinsIn(surroundings)) {
      const { hook, manifest } = twins.later;
      const { name, running } = hosts[hook.source.host];
      const runsTwice = !running.twins;
      if (!runsTwice && !twins.isCovered) continue;
      yield {
        manifest,
        range: actionRange(twins.later),
        severity: runsTwice ? 'warning' : 'hint',
        message: runsTwice
          ? `This handler repeats the one on ${placeOfEarlier(twins)}, and ${name} runs both. Remove one, or make their matchers differ.`
          : `This handler repeats the one on ${placeOfEarlier(twins)}. ${name} runs identical handlers once, so it can be removed.`,
        fixes: removing(twins),
      };
    }
  },
};
