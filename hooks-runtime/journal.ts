import { brief, MAX_SUMMARY, summaryOf } from '../hosts/wiring/call-summary';
import type { HookEvent } from '../hosts/event';
import { appendToLog, type LogRecord } from '../contract/log';
import { maskField } from '../base/secrets';
import { listSessions, readSession, SESSION_FILE, SESSION_IDLE_LIMIT_MS } from '../contract/sessions';
import type { FeatureResult, SharedContext } from './dispatch';
import type { TraceOptions } from './features/trace/feature';
import type { Launch } from './input';

const MAX_KEPT_PAYLOAD = 256 * 1024;
const DECISIONS = ['deny', 'ask', 'block', 'wake', 'output', 'context', 'message'] as const;
const SESSION_MOMENTS: HookEvent['moment'][] = ['session-start', 'prompt', 'stop', 'session-end'];

function keptPayload(event: HookEvent, env: NodeJS.ProcessEnv): LogRecord['payload'] {
  const text = JSON.stringify(event.payload);
  if (text.length > MAX_KEPT_PAYLOAD) return undefined;
  return JSON.parse(text, (key, value: unknown) => (typeof value === 'string' ? maskField(key, value, env) : value));
}

export type Decision = LogRecord['decisions'][number];

export function decisionsIn(results: FeatureResult[], env: NodeJS.ProcessEnv): Decision[] {
  return results.flatMap(({ feature, outcome, ms }) => {
    const { log } = outcome;
    const decision = log?.decision ?? DECISIONS.find((kind) => outcome[kind] !== undefined) ?? (log && 'noted');
    return decision ? [{ feature, ...log, decision, detail: brief(log?.detail, env), ms }] : [];
  });
}

export function logRun(
  event: HookEvent,
  launch: Launch,
  decisions: Decision[],
  trace: TraceOptions | undefined,
  shared: SharedContext,
): void {
  if (!trace && decisions.length === 0) return;
  const ms = Math.round(process.uptime() * 1000);
  appendToLog(shared.state, {
    time: Date.now() - ms,
    ms,
    host: event.wire.id,
    scope: launch.scope,
    async: launch.async || undefined,
    session: event.sessionId.slice(0, MAX_SUMMARY),
    event: event.name,
    cause: event.cause?.slice(0, MAX_SUMMARY),
    continues: event.prompt?.machine || event.stop?.continued || undefined,
    agentId: event.agent?.id,
    agentType: event.agent?.type,
    tool: event.tool?.name,
    toolUseId: event.tool?.id,
    summary: summaryOf(event, shared.places.project, shared.env),
    transcript: event.tool ? undefined : event.transcript,
    decisions,
    payload: trace?.payloads ? keptPayload(event, shared.env) : undefined,
  });
}

/** Keeps the session's own record current, and as one begins clears away those that have gone idle. */
export function noteSession(event: HookEvent, { state, session }: SharedContext): void {
  if (!SESSION_MOMENTS.includes(event.moment)) return;
  const now = Date.now();
  const known = readSession(session);
  const ended = event.moment === 'session-end';
  if (known?.ended !== ended)
    session.write(SESSION_FILE, {
      id: event.sessionId,
      host: event.wire.id,
      startedAt: known?.startedAt ?? now,
      ended,
    });
  if (known) return;
  const idle = listSessions(state).filter(
    ({ name, changedAt }) => name !== session.name && now - changedAt > SESSION_IDLE_LIMIT_MS,
  );
  state.child('sessions').remove(...idle.map(({ name }) => name));
}
