// Where no hook records a tool call, a session without its transcript would look as if the agent had done nothing.
import { loadConfig } from '../../contract/config';
import type { Places } from '../../contract/places';
import { features } from '../../hooks-runtime/features/list';
import { scopesOf, wires } from '../../hosts/wires';
import { installationAt, type Target } from '../install/installations';
import type { Firing, Session } from './session';

export interface MissingCalls {
  /** What is missing and why, as a sentence. */
  cause: string;
  /** The install that could record the calls with hooks instead. */
  target: Target;
}

/** A transcript is written a moment after the event. */
const WRITE_DELAY_MS = 5000;

const isInTranscript = ({ inConversation, runs }: Firing): boolean =>
  inConversation || runs.some(({ recordedIn }) => recordedIn === 'transcript');

/** Whether the log shows a prompt and the transcript nothing, or the log tool calls and the transcript none. */
export function lacksItsTranscript({ host, firings, end }: Session): boolean {
  const { events } = wires[host];
  const lastStop = firings.findLast(({ event }) => event === events.stop || event === events['session-end']);
  const written = firings.filter(({ at }) => at < Math.max(lastStop?.at ?? 0, end - WRITE_DELAY_MS));
  const calls = written.filter(({ event }) => event === events['before-tool']);
  const isPrompted = written.some(({ event }) => event === events.prompt);
  return (isPrompted && !firings.some(isInTranscript)) || (calls.length > 0 && !calls.some(isInTranscript));
}

/** Undefined where hooks recorded the calls, or are set to, or nothing is meant to. */
export function missingCalls({ host, firings }: Session, why: string, places: Places): MissingCalls | undefined {
  const { transcriptHasCalls, events, name } = wires[host];
  const wereHooked = firings.some(
    ({ event, runs }) => event === events['before-tool'] && runs.some((run) => run.recordedIn === 'log' && run.async),
  );
  if (!transcriptHasCalls || wereHooked) return undefined;
  const isReliedOn = loadConfig(places, features).enabled.some(({ feature, options }) =>
    feature.subscriptions(options).some(({ orTranscript }) => orTranscript),
  );
  const scope = scopesOf(host).find((candidate) => installationAt(places, { host, scope: candidate }));
  if (!isReliedOn || !scope) return undefined;
  return {
    cause: `Tool calls such as Read may be missing from this session. They come from ${name}'s transcript, which cannot be read: ${why}.`,
    target: { host, scope },
  };
}
