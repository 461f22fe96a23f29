import { DEFAULT_HOST, HOST_IDS, type HostId } from '../../../contract/places';
import { hosts, hostTitle, isSameEvent, momentOfEvent, ownSpelling } from '../../../hosts/hosts';
import { isSkipped, type TrustState } from '../../../hosts/behaviour/trust';
import type { Host } from '../../../hosts/host';
import type { HostEvent } from '../../../hosts/model';
import { isOurs } from '../../manifests/hook-name';
import type { Hook } from '../../manifests/inventory';
import { counted } from '../../wording';
import type { Attribution } from '../attribution';
import type { MissingCalls } from '../missing-calls';
import { isFailure, wasSlowWhenTried, SLOW_MS, waitOf, type HookProfile } from '../profile';
import type { Firing, Session } from '../session';
import { formatMoment, formatMs, shortId, type Firings, type Wait } from '../wording';
import { commandOf, nameOf, outcomeOf, worst, WORST_FIRST, type Tone, type ViewSources } from './runs';
import type { Moment, ToolKind } from '../../../hosts/event';

export interface LifecycleQuery {
  /** Absent: the host of the latest session. */
  host?: HostId;
  /** Absent: follow the latest session. */
  session?: string;
  /** How many of the session's events have fired. Absent: all. */
  step?: number;
}

export interface HookCard {
  id: string;
  name: string;
  command: string;
  /** Scope, matcher and flags. */
  traits: string;
  tone: Tone;
  /** What is wrong with it, in sentences. */
  troubles: string[];
  record: string;
  isTestable: boolean;
}

export interface EventCard extends Firings {
  name: string;
  moment: Moment | undefined;
  /** Set when it marks its moment for one kind of tool only. */
  tool?: ToolKind;
  when: string;
  canBlock: boolean;
  fields: readonly string[];
  matchedField?: string;
  exits: { code: string; effect: string }[];
  hooks: HookCard[];
  tone: Tone;
}

export interface StepCard extends Wait {
  /** Counts from 1. */
  step: number;
  event: string;
  subject: string;
  at: number;
  outcome?: { text: string; tone: Tone };
}

export interface LifecycleView {
  host: HostId;
  /** Nothing is recorded or run for this host. */
  fromDocs?: true;
  hosts: [HostId, string][];
  commonFields: readonly string[];
  sessions: [id: string, label: string][];
  session?: string;
  missingCalls?: MissingCalls;
  steps: number;
  /** The events up to the chosen step, oldest first. */
  recent: StepCard[];
  events: EventCard[];
}

type HealthOf = (hook: Hook) => { findings: { severity: string; message: string }[]; trust?: TrustState };

const MAX_SESSIONS = 50;
const RECENT_STEPS = 12;

export const sessionLabel = ({ id, start, traced }: Session): string =>
  `${formatMoment(start)} · ${shortId(id)}${traced ? ' · traced' : ''}`;

const STDOUT: Record<HostEvent['plainStdout'], string> = {
  context: 'Plain stdout reaches the model.',
  message: 'Plain stdout is shown to the user.',
  ignored: 'Plain stdout is ignored.',
  fails: 'Plain stdout counts as a failure.',
  blocks: 'Plain stdout blocks the action.',
  result: 'Plain stdout is the result.',
};

function exitsOf(host: Host, { exit2, plainStdout, answerFields }: HostEvent): EventCard['exits'] {
  const answers = answerFields.length > 0 ? ` JSON may set ${answerFields.join(', ')}.` : '';
  const readers = exit2.stderrTo.length > 0 ? ` Stderr goes to the ${exit2.stderrTo.join(' and the ')}.` : '';
  return [
    { code: '0', effect: `${host.exits.success} ${STDOUT[plainStdout]}${answers}` },
    { code: '1', effect: host.exits.failure },
    { code: '2', effect: `${exit2.effect}${readers}` },
  ];
}

function hookCard(
  hook: Hook,
  profile: HookProfile | undefined,
  { findings, trust }: ReturnType<HealthOf>,
  { env, triedRunOf }: ViewSources,
): HookCard {
  const troubles: [Tone, string][] = findings.flatMap(({ severity, message }): [Tone, string][] =>
    severity === 'error' || severity === 'warning' ? [[severity, message]] : [],
  );
  if (hook.reason && troubles.length === 0)
    troubles.push([hook.inactivity?.endsWith('dropped') ? 'error' : 'off', hook.reason]);
  const isUnreviewed = hook.active && trust !== undefined && isSkipped(trust);
  if (isUnreviewed) troubles.push(['off', trust.advice]);
  if (profile?.failures) {
    const tone = isFailure(profile.last.outcome) ? 'error' : 'warning';
    troubles.push([tone, `It failed in ${profile.failures} of ${counted(profile.runs, 'run')}.`]);
  }
  if (profile?.slow) troubles.push(['warning', `It is slow: tool calls wait over ${SLOW_MS} ms for it.`]);
  const tried = profile?.medianMs === undefined ? triedRunOf?.(hook) : undefined;
  if (tried && tried.tone !== 'ok') troubles.push([tried.tone, `When it was tried on a sample: ${tried.summary}`]);
  if (tried && wasSlowWhenTried(hook, tried)) troubles.push(['warning', 'It was slow when it was tried on a sample.']);
  const median = profile?.medianMs === undefined ? 'not timed' : `median ${formatMs(profile.medianMs)}`;
  const observed = profile ? `${counted(profile.runs, 'run')} · ${median}` : 'No run observed';
  return {
    id: hook.id,
    name: nameOf({ hook }, env),
    command: commandOf({ hook }, env),
    traits: [hook.source.scope, hook.async && 'async', hook.matcher].filter(Boolean).join(' · '),
    tone: worst([hook.active && !isUnreviewed ? 'ok' : 'off', ...troubles.map(([tone]) => tone)]),
    troubles: troubles.map(([, text]) => text),
    isTestable: !hosts[hook.source.host].fromDocs,
    record: tried ? `${observed} · tried: ${formatMs(tried.ms)}` : observed,
  };
}

function stepCard(firing: Firing, step: number, attribution: Attribution): StepCard {
  const runs = attribution.observed(firing);
  const outcomes = runs.map((run) => outcomeOf(run, firing));
  const tone = worst(outcomes.map((outcome) => outcome.tone));
  return {
    step,
    event: ownSpelling(firing.host, firing.event),
    subject: [firing.subject, firing.summary].filter(Boolean).join(' '),
    at: firing.at,
    outcome: tone === 'ok' ? undefined : outcomes.find((outcome) => outcome.tone === tone),
    ...waitOf(firing, attribution, runs),
  };
}

function timings(firings: readonly Firing[], attribution: Attribution): Firings {
  const waits = firings.map((firing) => waitOf(firing, attribution));
  const timed = Float64Array.from(waits.flatMap(({ ms }) => ms ?? [])).sort();
  const untimed = waits.some((wait) => wait.untimed);
  return { count: firings.length, timed: timed.length, ms: timed[Math.ceil(timed.length / 2) - 1], untimed };
}

export function lifecycleView(query: LifecycleQuery, sources: ViewSources, healthOf: HealthOf): LifecycleView {
  const { profiler } = sources;
  const { attribution } = profiler;
  const withHooks = HOST_IDS.find((id) => attribution.hooks.some(({ source }) => source.host === id));
  const host = hosts[query.host ?? sources.sessions[0]?.host ?? withHooks ?? DEFAULT_HOST];
  const sessions = sources.sessions.filter((session) => session.host === host.id);
  const session = sessions.find(({ id }) => id === query.session) ?? sessions[0];
  const shown =
    session && query.step !== undefined ? { ...session, firings: session.firings.slice(0, query.step) } : session;
  const firings = shown?.firings ?? [];
  const profiles = new Map(profiler.profile(shown ? [shown] : []).hooks.map((profile) => [profile.key, profile]));

  const eventCard = (event: HostEvent): EventCard => {
    const hooks = attribution.hooks
      .filter((hook) => hook.source.host === host.id && isSameEvent(host.id, hook.event, event.name))
      .sort((a, b) => Number(isOurs(a)) - Number(isOurs(b)))
      .map((hook) => hookCard(hook, profiles.get(hook.id), healthOf(hook), sources));
    const variant = host.porting?.variants?.[event.name];
    return {
      name: event.name,
      moment: variant?.of ?? momentOfEvent(host.id, event.name),
      tool: variant?.tool,
      when: event.when,
      canBlock: event.canBlock,
      fields: event.inputFields,
      matchedField: event.matcher?.field,
      exits: exitsOf(host, event),
      hooks: hooks.sort((a, b) => WORST_FIRST.indexOf(a.tone) - WORST_FIRST.indexOf(b.tone)),
      tone: worst(hooks.map(({ tone }) => tone)),
      ...timings(
        firings.filter((firing) => isSameEvent(host.id, firing.event, event.name)),
        attribution,
      ),
    };
  };
  const isOffered = (id: HostId): boolean =>
    hosts[id].alwaysOffered ??
    [
      host.id,
      ...attribution.hooks.map(({ source }) => source.host),
      ...sources.sessions.map((each) => each.host),
    ].includes(id);
  const recent = firings.slice(-RECENT_STEPS);
  return {
    host: host.id,
    fromDocs: host.fromDocs,
    hosts: HOST_IDS.filter(isOffered).map((id) => [id, hostTitle(id)]),
    commonFields: host.commonInputFields,
    sessions: sessions.slice(0, MAX_SESSIONS).map((each) => [each.id, sessionLabel(each)]),
    session: session?.id,
    missingCalls: session && sources.missingCalls?.(session),
    steps: session?.firings.length ?? 0,
    recent: recent.map((firing, index) => stepCard(firing, firings.length - recent.length + index + 1, attribution)),
    events: host.events.filter(({ spellingOf }) => !spellingOf).map(eventCard),
  };
}
