import { eventOf, hosts } from '../../../hosts/hosts';
import type { Rule } from '../rule';
import { actionRange, placeOfEarlier, twinsIn } from './twins';

export const asyncTwin: Rule = {
  id: 'async-twin',
  category: 'Intent',
  severity: 'error',
  summary: 'An async copy of a command disarms the synchronous one',
  description:
    'Of identical commands Claude Code keeps the last, across files too. When that one is `async`, the earlier guard runs in the background, and the call that it denies goes ahead. Make the commands differ, by an argument for instance, or give them matchers that never overlap. On an event that cannot block it is a warning: the output comes late.',
  explains: ['duplicate-hook', 'async-guard'],
  *checkAll(surroundings) {
    for (const twins of twinsIn(surroundings)) {
      const { hook, manifest } = twins.later;
      const { id, name, running } = hosts[hook.source.host];
      if (running.twins?.keep !== 'last' || !hook.async || twins.earlier.hook.async) continue;
      const canBlock = eventOf(id, hook.event)?.canBlock;
      yield {
        manifest,
        range: actionRange(twins.later),
        severity: canBlock ? 'error' : 'warning',
        message: `${name} merges this async handler with the same command on ${placeOfEarlier(twins)}, and the last one wins, so that hook ${canBlock ? 'can no longer block' : 'is no longer waited for'}. Make the commands differ by an argument, or remove this one.`,
      };
    }
  },
};
