import { hosts } from '../../../hosts/hosts';
import type { Hook } from '../../manifests/inventory';
import { isFailure, wasSlowWhenTried, type HookProfile, type TriedRun } from '../profile';
import type { Session } from '../session';
import { commandOf, isOurRun, nameOf, worst, type Tone, type ViewSources } from './runs';

export interface ProfileRow extends Pick<
  HookProfile,
  'event' | 'runs' | 'failures' | 'medianMs' | 'p95Ms' | 'waitedMs' | 'share' | 'slow'
> {
  hookId?: string;
  name: string;
  /** One of Hookwright's own. */
  ours: boolean;
  command: string;
  matcher?: string;
  /** The host's name, where it reads the hook from another host's file. */
  reader?: string;
  async: boolean;
  /** Epoch milliseconds. Absent when no run was observed. */
  lastRun?: number;
  tone: Tone;
  /** For a hook that no record has timed. `slow` and `tone` then take it into account. */
  tried?: TriedRun;
}

export interface ProfileView {
  waitedMs: number;
  /** The longest waited for first, then the hooks that nobody saw run, by how long they took when tried. */
  hooks: ProfileRow[];
}

function toneOf({ last, failures, slow }: HookProfile): Tone {
  if (isFailure(last.outcome)) return 'error';
  return failures > 0 || slow ? 'warning' : 'ok';
}

function withTriedRun(row: ProfileRow, hook: Hook | undefined, { triedRunOf }: ViewSources): ProfileRow {
  const tried = hook && row.medianMs === undefined ? triedRunOf?.(hook) : undefined;
  if (!hook || !tried) return row;
  const slow = wasSlowWhenTried(hook, tried);
  return { ...row, tried, slow, tone: worst([row.tone, tried.tone, slow ? 'warning' : 'ok']) };
}

export function profileView(sessions: readonly Session[], sources: ViewSources): ProfileView {
  const { profiler, env, triedRunOf } = sources;
  const profile = profiler.profile(sessions);
  const about = (run: {
    hook: Hook | undefined;
    label?: string;
  }): Pick<ProfileRow, 'hookId' | 'ours' | 'name' | 'command' | 'matcher' | 'reader'> => ({
    hookId: run.hook?.id,
    name: nameOf(run, env),
    ours: isOurRun(run),
    command: commandOf(run, env),
    matcher: run.hook?.matcher,
    reader: run.hook?.source.owner && hosts[run.hook.source.host].name,
  });
  const observed = profile.hooks.map((each): ProfileRow => {
    const { key: _key, hook, last, ...figures } = each;
    const row = { ...about(last), ...figures, async: last.async === true, lastRun: last.start, tone: toneOf(each) };
    return withTriedRun(row, hook, sources);
  });
  const seen = new Set(profile.hooks.map(({ key }) => key));
  const used = new Set(sessions.map(({ host }) => host));
  const unobserved = profiler.attribution.hooks
    .filter((hook) => !seen.has(hook.id) && ((hook.active && used.has(hook.source.host)) || triedRunOf?.(hook)))
    .map((hook): ProfileRow => {
      const { event, async } = hook;
      const figures = { runs: 0, failures: 0, waitedMs: 0, share: 0, slow: false };
      return withTriedRun({ ...about({ hook }), event, async, ...figures, tone: 'off' }, hook, sources);
    })
    .sort((a, b) => (b.tried?.ms ?? -1) - (a.tried?.ms ?? -1));
  return { waitedMs: profile.waitedMs, hooks: [...observed, ...unobserved] };
}
