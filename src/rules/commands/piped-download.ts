import { effectsOf } from '../../scripts/summary';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const pipedDownload: Rule = {
  id: 'piped-download',
  category: 'Commands',
  severity: 'warning',
  summary: 'A download is run as code',
  description:
    "`curl … | sh` in a hook runs whatever the server sends, each time the hook fires, with the user's rights and the agent's API key in its environment. Commit the script, or install the tool once and pin its version.",
  checkHook: onCommands(function* (subject) {
    for (const { at } of effectsOf(subject.behaviour, 'run-download')) {
      yield {
        ...subject.mark(at),
        message: `This runs whatever the server sends, unseen, on every ${subject.hook.event}. Keep a reviewed copy of the script, and run that.`,
      };
    }
  }),
};
