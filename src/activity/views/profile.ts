import type { Hook } from '../../manifests/inventory';
import { isFailure, type HookProfile } from '../profile';
import type { Session } from '../session';
import { commandOf, isOurRun, nameOf, type Tone, type ViewSources } from './runs';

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
  async: boolean;
  /** Epoch milliseconds. Absent when no run was observed. */
  lastRun?: number;
  tone: Tone;
}

export interface ProfileView {
  waitedMs: number;
  /** The longest waited for first, then active hooks that nobody saw run. */
  hooks: ProfileRow[];
}

function toneOf({ last, failures, slow }: HookProfile): Tone {
  if (isFailure(last.outcome)) return 'error';
  return failures > 0 || slow ? 'warning' : 'ok';
}

export function profileView(sessions: readonly Session[], { profiler, env }: ViewSources): ProfileView {
  const profile = profiler.profile(sessions);
  const about = (run: {
    hook: Hook | undefined;
    label?: string;
  }): Pick<ProfileRow, 'hookId' | 'ours' | 'name' | 'command' | 'matcher'> => ({
    hookId: run.hook?.id,
    name: nameOf(run, env),
    ours: isOurRun(run),
    command: commandOf(run, env),
    matcher: run.hook?.matcher,
  });
  const observed = profile.hooks.map((each): ProfileRow => {
    const { key: _key, hook: _hook, last, ...figures } = each;
    return { ...about(last), ...figures, async: last.async === true, lastRun: last.start, tone: toneOf(each) };
  });
  const seen = new Set(profile.hooks.map(({ key }) => key));
  const hosts = new Set(sessions.map(({ host }) => host));
  const unobserved = profiler.attribution.hooks
    .filter((hook) => hook.active && !seen.has(hook.id) && hosts.has(hook.source.host))
    .map((hook): ProfileRow => {
      const { event, async } = hook;
      return {
        ...about({ hook }),
        event,
        async,
        runs: 0,
        failures: 0,
        waitedMs: 0,
        share: 0,
        slow: false,
        tone: 'off',
      };
    });
  return { waitedMs: profile.waitedMs, hooks: [...observed, ...unobserved] };
}
