import type { Span } from '../../../base/shell/shell.bundle';
import { hosts } from '../../../hosts/hosts';
import type { Host, HostEvent } from '../../../hosts/model';
import { predates } from '../../../base/versions';
import { blockingIn, codeOf, mayServeOtherEvents, placeIn, rangeIn, type Code } from '../reading/code';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

interface Use {
  found: Span | undefined;
  since: string | undefined;
  /** The rest of a sentence that starts with the code's name. */
  what: string;
}

function spanOf(pattern: string, { facts: { text } }: Code): Span | undefined {
  const match = new RegExp(pattern).exec(text);
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

function usesIn(code: Code, host: Host, event: HostEvent, reader: string): Use[] {
  const answersEvent = code.facts.text.includes('hookSpecificOutput');
  const answerFields = { ...host.history?.commonAnswerSince, ...(answersEvent && event.answerSince) };
  return [
    ...Object.entries(answerFields).map(([field, since]) => ({
      found: spanOf(`\\b${field}\\b`, code),
      since,
      what: `answers with ${field}, which ${reader} does not take on ${event.name}`,
    })),
    ...host.variables.map(({ name, since }) => ({
      // One with a default, as in ${NAME:-x}, is provided for.
      found: spanOf(`\\$(?:${name}\\b|\\{${name}\\})`, code),
      since,
      what: `reads ${name}, which ${reader} does not set`,
    })),
    {
      found: blockingIn(code),
      since: event.blocksSince,
      what: `tries to block ${event.name}, which ${reader} ignores`,
    },
  ];
}

export const scriptNeedsNewerHost: Rule = {
  id: 'script-needs-newer-host',
  category: 'Intent',
  severity: 'warning',
  summary: 'A hook uses an answer field or a variable that is newer than the release of the host that runs it',
  description:
    'Reported when a release is named, as for `needs-newer-host`. Before 2.1.163, for example, Claude Code rejects an answer to `Stop` that holds `additionalContext`, while `"decision": "block"` works on every release.',
  checkHook: onCommands(function* (subject) {
    const { hook, event, context } = subject;
    const { hostVersion } = context.manifest;
    if (!hostVersion || !event || predates(hostVersion, event.since)) return;
    const host = hosts[hook.source.host];
    for (const code of codeOf(subject).filter((piece) => !mayServeOtherEvents(piece, subject))) {
      for (const { found, since, what } of usesIn(code, host, event, `${host.name} ${hostVersion}`)) {
        if (!found || !predates(hostVersion, since)) continue;
        yield {
          range: rangeIn(subject, code, found),
          message: `${placeIn(code, found)} ${what}. That needs ${since} or newer.`,
        };
      }
    }
  }),
};
