// Times the hooks that no record shows, by running each once on a sample.
import { groupBy } from '../../base/group-by';
import { realPath } from '../../base/paths';
import { maskSecrets } from '../../base/secrets';
import { eventOf } from '../../hosts/hosts';
import type { Verdict } from '../../hosts/answer/verdict';
import type { TriedRun } from '../activity/profile';
import { hookName, isOurs } from '../manifests/hook-name';
import type { Hook, Inventory } from '../manifests/inventory';
import { counted } from '../wording';
import { explainHook, firingEvent } from './explain';
import { sampleFor } from './fitting-sample';
import { runHooks } from './run/run';
import { isRunnable } from '../manifests/manifest';

const NAMES_SHOWN = 8;

/** Our own hooks time themselves. One that waits for the host's trust is tried, as Test Hook would. */
const isWorthTrying = (hook: Hook): boolean =>
  (hook.active || hook.inactivity === 'untrusted') &&
  isRunnable(hook) &&
  eventOf(hook.source.host, hook.event) !== undefined &&
  !isOurs(hook);

/** Hooks really run, so a handler that several hosts read is tried once: as its file's own host would, if that runs it. */
export function hooksToTry({ hooks }: Inventory): Hook[] {
  const byHandler = groupBy(hooks.filter(isWorthTrying), ({ source, path }) =>
    [realPath(source.file), ...path].join('\0'),
  );
  return byHandler.map(([, readings]) => readings.find(({ source }) => !source.owner) ?? readings[0]);
}

/** What to tell the user before anything runs. */
export function tryWarning(hooks: readonly Hook[]): string {
  const names = [...new Set(hooks.map(hookName))];
  const rest = names.length > NAMES_SHOWN ? ` and ${counted(names.length - NAMES_SHOWN, 'other')}` : '';
  return `This really runs ${names.slice(0, NAMES_SHOWN).join(', ')}${rest}, one after another, each on a sample of its event and with whatever it writes or sends.`;
}

const HEALTH: Record<Verdict['health'], TriedRun['tone']> = { ok: 'ok', ignored: 'warning', failed: 'error' };

/** Undefined if the hook could not be started here. */
export async function tryHook(
  hook: Hook,
  inventory: Inventory,
  { env, cancel }: { env: NodeJS.ProcessEnv; cancel?: AbortSignal },
): Promise<TriedRun | undefined> {
  const { project } = inventory.places;
  const payload = sampleFor(hook, project);
  const occurrence = { host: hook.source.host, event: firingEvent(hook), payload, startedIn: project };
  const explanation = { occurrence, inventory, hooks: [explainHook(hook, occurrence, inventory)], notes: [] };
  const at = Date.now();
  const result = (await runHooks(explanation, { env, cancel, select: () => true })).hooks[0]?.result;
  if (!result) return undefined;
  const { health, summary } = result.verdict;
  return { at, ms: result.ms, tone: HEALTH[health], summary: maskSecrets(summary, env).replace(/\.?$/, '.') };
}
