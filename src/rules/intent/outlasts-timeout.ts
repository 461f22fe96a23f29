import { defaultTimeout } from '../../../hosts/hosts';
import { effectsOf } from '../../scripts/summary';
import { isInPlugin } from '../reading/anchors';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const outlastsTimeout: Rule = {
  id: 'outlasts-timeout',
  category: 'Intent',
  severity: 'warning',
  summary: 'A hook waits longer than the host lets it run',
  description:
    "The host cancels a hook at its timeout, and what comes after the wait is never done. On `SessionEnd` the default is 1.5 seconds in Claude Code, where a plugin's `timeout` does not raise it, and 1 second in Codex, which allows 3 at most.",
  checkHook: onCommands(function* (subject) {
    const { hook, event, hostName, behaviour } = subject;
    if (!event || hook.async) return;
    const usual = defaultTimeout(hook.source.host, hook.event, hook.type);
    const most = event.maxTimeout ?? (event.phase === 'end' && isInPlugin(hook.source) ? usual : Infinity);
    const limit = Math.min(hook.timeout ?? usual, most);
    for (const ending of behaviour.endings.filter(({ isOptIn, isRecovery }) => !isOptIn && !isRecovery)) {
      let waited = 0;
      const last = effectsOf(ending, 'wait').find(({ seconds }) => (waited += seconds) >= limit);
      if (!last) continue;
      yield {
        ...subject.mark(last.at),
        message: `${hostName} gives this ${hook.event} hook ${limit} s, so it is cancelled during this wait. ${waited < most ? 'Set a longer "timeout", or detach' : 'Detach'} the work.`,
      };
    }
  }),
};
