import { basename, relative } from 'node:path';
import { asText } from '../../base/json';
import { isInside } from '../../base/paths';
import { matchCondition, parseCondition } from '../../hosts/matchers/condition';
import { eventOf, hosts, isSameEvent } from '../../hosts/hosts';
import { matchPayload, type MatchResult } from '../../hosts/matchers/matcher';
import type { Twins } from '../../hosts/behaviour/running';
import type { TrustOf } from '../../hosts/behaviour/trust';
import { wires } from '../../hosts/wires';
import { hookTarget } from '../manifests/hook-name';
import { loadInventory, type Hook, type Inventory } from '../manifests/inventory';
import type { HookEntry } from '../manifests/manifest';
import { stringAt } from '../../base/syntax/tree';
import { settingsMissedFrom } from './missed-settings';
import { payloadFor, type Occurrence } from './occurrence';

export interface HookExplanation {
  hook: Hook;
  fires: boolean;
  /** False when the answer depends on something that the payload does not show. */
  certain: boolean;
  reason: string;
  /** It is registered for another event, and nothing else is wrong with it. */
  unrelated: boolean;
  /** Only the host's trust keeps it from firing. */
  awaitsTrust?: true;
}

export interface Explanation {
  occurrence: Occurrence;
  /** As a session that started in the occurrence's folder sees it. */
  inventory: Inventory;
  hooks: HookExplanation[];
  /** What concerns no single hook. */
  notes: string[];
}

const no = (reason: string): MatchResult => ({ matches: false, reason });

/** An agent's Stop hook runs when that subagent ends. */
export function firingEvent({ source, event }: HookEntry): string {
  const { events } = wires[source.host];
  return (source.scope === 'agent' && event === events.stop && events['subagent-stop']) || event;
}

/** What keeps the host from starting a handler that it has loaded and matched. */
function launchObstacle({ type, command = '', args, source, event }: Hook, startedIn: string): MatchResult | undefined {
  if (eventOf(source.host, event)?.handlerTypes.every((allowed) => allowed !== type)) {
    return no(`${event} does not run ${type} handlers.`);
  }
  if (type !== 'command') return undefined;
  if (!command.trim()) return no('Its command is empty.');
  const refusal = hosts[source.host].running.refusal?.(
    { command, args, inSettings: source.kind === 'settings' },
    startedIn,
  );
  return refusal === undefined ? undefined : no(refusal);
}

function conditionHolds(
  { condition, source }: Hook,
  occurrence: Occurrence,
  { places }: Inventory,
): MatchResult | undefined {
  if (condition === undefined) return undefined;
  const match = (rule: string): MatchResult =>
    matchCondition(source.host, occurrence.event, rule, occurrence.payload, places);
  const { tool, pattern } = parseCondition(source.host, condition);
  return occurrence.origin?.isInputUnknown && pattern !== undefined && match(tool).matches
    ? { matches: undefined, reason: `Whether "${condition}" held depends on the call's input, which was not recorded.` }
    : match(condition);
}

function ownerIsRunning({ source }: Hook, { payload }: Occurrence, inventory: Inventory): MatchResult | undefined {
  if (source.scope === 'skill') {
    return { matches: undefined, reason: 'It runs only once its skill has been invoked in the session.' };
  }
  if (source.scope !== 'agent') return undefined;
  const root = inventory.manifests.find((manifest) => manifest.source.file === source.file)?.root;
  const agent = (root && stringAt(root, 'name')) ?? basename(source.file, '.md');
  const running = asText(payload.agent_type)?.split(':').at(-1) === agent;
  return running ? undefined : no(`It runs only while the agent "${agent}" does.`);
}

export function explainHook(
  hook: Hook,
  occurrence: Occurrence,
  inventory: Inventory,
  trustOf?: TrustOf,
): HookExplanation {
  const { host, event, startedIn } = occurrence;
  const payload = payloadFor(occurrence, hook);
  const silent = (reason: string, unrelated = false): HookExplanation => ({
    hook,
    fires: false,
    certain: true,
    reason,
    unrelated,
  });
  const inactive = hook.active ? undefined : (hook.reason ?? 'It is not loaded.');
  if (hook.type === 'module')
    return silent(inactive ?? 'It is an in-process module, whose code picks its events.', true);
  if (!isSameEvent(host, firingEvent(hook), event)) {
    // A misspelt event may well be the one that the user expects.
    const isReal = eventOf(host, hook.event) !== undefined;
    return silent((!isReal && inactive) || `It is registered for ${hook.event}, not ${event}.`, isReal);
  }
  if (inactive && hook.inactivity !== 'untrusted') return silent(inactive);

  const steps = [
    matchPayload(host, firingEvent(hook), hook.matcher, payload),
    conditionHolds(hook, { ...occurrence, payload }, inventory),
    ownerIsRunning(hook, occurrence, inventory),
    launchObstacle(hook, startedIn),
  ].filter((step) => step !== undefined);
  const obstacle = steps.find(({ matches }) => matches === false);
  if (obstacle) return silent(obstacle.reason);

  const review = reviewOf(hook, trustOf);
  if (review) steps.push(review);
  const reason = steps.map((step) => step.reason).join(' ');
  if (review?.matches === false) return { ...silent(reason), awaitsTrust: true };
  return {
    hook,
    fires: hook.source.scope !== 'skill',
    certain: steps.every(({ matches }) => matches),
    reason,
    unrelated: false,
  };
}

function reviewOf(hook: Hook, trustOf: TrustOf | undefined): MatchResult | undefined {
  const { name, trust } = hosts[hook.source.host];
  if (!trust || hook.source.scope === 'managed') return undefined;
  if (!hook.active)
    return no(`${name} does not trust this project yet: start it here and trust the folder. ${trust.step}`);
  if (!trustOf) return { matches: undefined, reason: trust.step };
  const { status, advice } = trustOf(hook);
  return { matches: status === 'unconfirmed' ? undefined : status === 'trusted', reason: advice };
}

function mergeTwins(explained: HookExplanation[], twins: Twins, project: string): HookExplanation[] {
  const keyOf = ({ hook }: HookExplanation): string => {
    const { source } = hook;
    const owner = source.plugin?.root ?? (source.kind === 'settings' ? '' : source.file);
    return JSON.stringify(twins.key({ ...hook, owner, target: hookTarget(hook) }));
  };
  const firing = explained.filter(({ fires }) => fires);
  if (twins.keep === 'first') firing.reverse();
  const winners = new Map(firing.map((entry) => [keyOf(entry), entry.hook]));
  return explained.map((entry) => {
    const winner = entry.fires ? winners.get(keyOf(entry)) : undefined;
    if (!winner || winner === entry.hook) return entry;
    const { file } = winner.source;
    const place = `${isInside(project, file) ? relative(project, file) : file}:${winner.line}`;
    const disarmed = winner.async && !entry.hook.async ? ' That one is async, so the command cannot block.' : '';
    const reason = `De-duplicated: the identical handler at ${place} runs once in its place.${disarmed}`;
    return { ...entry, fires: false, certain: true, reason };
  });
}

/** The hooks of a session that started in some folder, and those that it misses by not starting higher up. */
function asSeenFrom({ host, startedIn }: Occurrence, project: Inventory): Inventory {
  const places = { ...project.places, project: startedIn };
  const seen = startedIn === project.places.project ? project : loadInventory(places, undefined, project.hostVersions);
  const { name, running } = hosts[host];
  const missed = settingsMissedFrom(places, host);
  if (!missed) return seen;
  const reason = `The session started in a subfolder, ${startedIn}, and ${name} reads ${running.readOnlyAtStart} only where it starts. Start it in ${missed.folder}.`;
  const skipped = missed.manifest.hooks.map((hook) => ({ ...hook, active: false, reason }));
  return { ...seen, hooks: [...skipped, ...seen.hooks] };
}

function generalNotes({ host, payload, startedIn }: Occurrence, { manifests }: Inventory): string[] {
  const hiddenHooks = manifests
    .filter(({ source }) => source.host === host)
    .flatMap(({ source, problems, hooks, lines }) =>
      problems
        .filter(
          ({ kind, effect, harmless }) =>
            !harmless && (kind === 'duplicate-key' || (effect !== 'ignored' && hooks.length === 0)),
        )
        .slice(0, 3)
        .map(
          ({ range, cause, consequence, remedy }) =>
            `${source.file}:${lines.positionAt(range.start).line}: ${cause} ${consequence} ${remedy}`,
        ),
    );
  const cwd = asText(payload.cwd);
  const { name, running } = hosts[host];
  const moved = running.readOnlyAtStart && cwd && isInside(startedIn, cwd) && !isInside(cwd, startedIn);
  const subfolder = `The event comes from ${cwd}. If the session was started in that subfolder, ${name} skipped this folder's ${running.readOnlyAtStart}.`;
  // Faults with one cause are worded alike.
  return [...new Set(hiddenHooks), ...(moved ? [subfolder] : [])];
}

/** Says for each of the host's hooks whether it fires, and why. It runs nothing. */
export function explain(occurrence: Occurrence, project: Inventory, trustOf?: TrustOf): Explanation {
  const inventory = asSeenFrom(occurrence, project);
  const explained = inventory.hooks
    .filter(({ source }) => source.host === occurrence.host)
    .map((hook) => explainHook(hook, occurrence, inventory, trustOf));
  const { twins } = hosts[occurrence.host].running;
  const hooks = twins ? mergeTwins(explained, twins, project.places.project) : explained;
  const origin = occurrence.origin ? [occurrence.origin.note] : [];
  return { occurrence, inventory, hooks, notes: [...origin, ...generalNotes(occurrence, inventory)] };
}
