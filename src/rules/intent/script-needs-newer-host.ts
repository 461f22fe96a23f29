import { predates } from '../../../base/versions';
import { hosts } from '../../../hosts/hosts';
import { placeOfKey } from '../../scripts/answers';
import { effectsOf } from '../../scripts/summary';
import { blockingIn, ordinaryAnswers } from '../reading/intentions';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const scriptNeedsNewerHost: Rule = {
  id: 'script-needs-newer-host',
  category: 'Intent',
  severity: 'warning',
  summary: 'A hook uses an answer field or a variable that is newer than the release of the host that runs it',
  description:
    'Reported when a release is named, as for `needs-newer-host`. Before 2.1.163, for example, Claude Code rejects an answer to `Stop` that holds `additionalContext`, while `"decision": "block"` works on every release.',
  checkHook: onCommands(function* (subject) {
    const { hook, event, context, behaviour } = subject;
    const { hostVersion } = context.manifest;
    if (!hostVersion || !event || predates(hostVersion, event.since)) return;
    const host = hosts[hook.source.host];
    const reader = `${host.name} ${hostVersion}`;
    const answers = ordinaryAnswers(behaviour);
    const uses = [
      ...Object.entries({ ...host.history?.commonAnswerSince, ...event.answerSince }).map(([field, since]) => ({
        at: answers.map(({ ending }) => placeOfKey(ending, field)).find(Boolean),
        since,
        what: `answers with ${field}, which ${reader} does not take on ${event.name}`,
      })),
      ...host.variables.map(({ name, since }) => ({
        at: effectsOf(behaviour, 'variable').find((read) => read.name === name && !read.isTested)?.at,
        since,
        what: `reads ${name}, which ${reader} does not set`,
      })),
      {
        at: answers.map(blockingIn).find(Boolean),
        since: event.blocksSince,
        what: `tries to block ${event.name}, which ${reader} ignores`,
      },
    ];
    for (const { at, since, what } of uses) {
      if (at && predates(hostVersion, since))
        yield { ...subject.mark(at), message: `This ${what}. That needs ${since} or newer.` };
    }
  }),
};
