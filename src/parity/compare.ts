import { groupBy } from '../../base/group-by';
import { HOST_IDS, type HostId, type Places } from '../../contract/places';
import { defaultTimeout, eventOf, handlerFieldOf, hosts, layoutOf } from '../../hosts/hosts';
import { hookName, isOurs } from '../manifests/hook-name';
import { dropsIn, type HookEntry, type Manifest, type Source } from '../manifests/manifest';
import { isPaused } from '../manifests/pause-marker';
import { projectOf } from '../rules/reading/anchors';
import { canFailClosed, fittedTimeout, neutralOf, type NeutralHook } from './neutral';
import { obstacleTo } from './obstacle';
import { pairUp, type Pair } from './pairing';
import { reachBeyond } from './reach';

const VALUES_SHOWN = 8;

export interface Difference {
  /** `drift`: the files could agree, and don't. `gap`: one host lacks a tool, a field or a kind of handler. `known`: expected. */
  kind: 'drift' | 'gap' | 'known';
  hook: HookEntry;
  /** The same hook on the other host. Absent when it has none. */
  twin?: HookEntry;
  /** A few words, for a row. */
  label: string;
  message: string;
}

type HostPair = readonly [HostId, HostId];

/** Two hosts' hooks of one project or plugin. */
export interface Comparison {
  root: string;
  /** Absent for a project. */
  plugin?: string;
  hosts: HostPair;
  manifests: Manifest[];
  differences: Difference[];
  /** How many hooks have an equal twin. */
  alike: number;
}

const nameOf = (hook: HookEntry): string => `The ${hook.event} hook ${hookName(hook)}`;

export const someOf = (values: readonly string[]): string =>
  values.slice(0, VALUES_SHOWN).join(', ') + (values.length > VALUES_SHOWN ? ' and others' : '');

export const isReadBy = (host: HostId, source: Source, places: Places): boolean =>
  hosts[host].files.alsoReads?.(source, places) !== undefined;

function loneDifference(neutral: NeutralHook, other: HostId, places: Places): Difference {
  const { hook, host } = neutral;
  const [here, there] = [hosts[host].name, hosts[other].name];
  const expected = (kind: Difference['kind'], reason: string): Difference => ({
    kind,
    hook,
    label: reason.slice(0, -1),
    message: `${nameOf(hook)} has no twin in ${there}: ${reason}`,
  });
  const obstacle = obstacleTo(neutral, other);
  if (obstacle)
    return expected(obstacle.kind === 'event' || obstacle.kind === 'dead' ? 'known' : 'gap', obstacle.reason);
  if (isPaused(hook)) return expected('known', `It is paused in ${here}.`);
  if (isReadBy(other, hook.source, places)) return expected('known', `${there} reads this file too.`);
  const message = `${nameOf(hook)} runs in ${here} but not in ${there}. Add it there, or run "hookwright port".`;
  return { kind: 'drift', hook, label: `missing in ${there}`, message };
}

type Mismatch = [kind: Difference['kind'], label: string, detail: string];

/** What one host's hook asks for and the other host cannot give. */
function lacking({ hook, host, asyncField, failsClosed }: NeutralHook, twin: NeutralHook): Mismatch[] {
  const [here, there] = [hosts[host].name, hosts[twin.host].name];
  const asyncFields = layoutOf(twin.hook.source).handler.async ?? [];
  const found: Mismatch[] = [];
  if (isPaused(hook)) found.push(['known', `paused in ${here}`, `it is paused in ${here}`]);
  else if (hook.condition && !handlerFieldOf(twin.host, 'if'))
    found.push(['gap', `${there} has no "if"`, `${there} has no "if", so it runs the hook beyond ${hook.condition}`]);
  if (asyncField && asyncFields.length === 0)
    found.push(['gap', `${there} has no async hooks`, `${there} has no async hooks, so the agent waits for it`]);
  else if (asyncField && twin.asyncField && !asyncFields.includes(asyncField))
    found.push(['known', `async for ${asyncField}`, `${there} has no ${asyncField}, and runs it as async`]);
  if (failsClosed && !canFailClosed(twin.host, twin.hook.event, twin.hook.async))
    found.push(['gap', `${there} cannot fail closed`, `in ${there} this hook cannot block when it fails`]);
  return found;
}

/** Where twins differ in what both hosts can say. */
function drifting(sides: Pair['sides'], twins: [NeutralHook, NeutralHook]): Mismatch[] {
  const names = twins.map(({ host }) => hosts[host].name);
  const differ = (field: string, read: (hook: NeutralHook) => string): Mismatch[] => {
    const [ours, theirs] = sides.map((side) => [...new Set(side.map(read))].sort().join(' and '));
    const detail = `${field} is ${ours} in ${names[0]} and ${theirs} in ${names[1]}`;
    return ours === theirs ? [] : [['drift', `${field} differs`, detail]];
  };
  const limit = ({ host, hook: { timeout, event, type } }: NeutralHook): string => {
    const seconds = timeout ?? defaultTimeout(host, event, type);
    return `${twins.reduce((fitted, side) => fittedTimeout(fitted, side.host, side.hook.event), seconds)} s`;
  };
  const setsTimeout = sides.some((side) => side.some(({ hook }) => hook.timeout !== undefined));
  const hasAsync = twins.every(({ hook }) => layoutOf(hook.source).handler.async?.length);
  const hasFailClosed = sides.flat().every(({ host, hook }) => canFailClosed(host, hook.event, hook.async));
  const reach = [reachBeyond(sides[0], sides[1]), reachBeyond(sides[1], sides[0])].flatMap((values, index) =>
    values.length > 0 ? `only ${names[index]} runs it for ${someOf(values)}` : [],
  );
  const setLimit = (side: NeutralHook): string => (side.hook.timeout === undefined ? 'unset' : limit(side));
  return [
    ...(reach.length > 0 ? [['drift', 'matcher differs', reach.join(', and ')] satisfies Mismatch] : []),
    ...(setsTimeout && differ('timeout', limit).length > 0 ? differ('timeout', setLimit) : []),
    ...(hasAsync ? differ('async', ({ hook }) => (hook.async ? 'on' : 'off')) : []),
    ...(hasFailClosed ? differ('onFailure', ({ failsClosed }) => (failsClosed ? '"block"' : '"continue"')) : []),
  ];
}

/** A guess pairs hooks that need not be the same, so their fields are not compared and Port still offers them. */
const isGuess = ({ likeness }: Pair): boolean => likeness === 'another-moment' || likeness === 'own-script';

function twinDifferences(pair: Pair): Difference[] {
  const [[first], [second]] = pair.sides;
  if (!first || !second) return [];
  const [{ hook }, { hook: twin, host: other }] = [first, second];
  const byLikeness: Record<Pair['likeness'], Mismatch[]> = {
    same: [],
    wrapped: [['known', 'started differently', 'one starts it through a wrapper or with other flags']],
    namesake: [['drift', 'command differs', 'the commands are not the same']],
    'another-moment': [['known', 'on another event', `${hosts[other].name} runs its own copy on ${twin.event}`]],
    'own-script': [['known', 'own script for each host', `${hosts[other].name} runs ${hookName(twin)} on its edits`]],
  };
  const inFields = isGuess(pair)
    ? []
    : [...drifting(pair.sides, [first, second]), ...lacking(first, second), ...lacking(second, first)];
  return [...byLikeness[pair.likeness], ...inFields].map(([kind, label, detail]) => {
    const remedy = kind === 'drift' ? ' Make the two agree.' : '';
    return { kind, hook, twin, label, message: `${nameOf(hook)} differs between the hosts: ${detail}.${remedy}` };
  });
}

interface Matched extends Pick<Comparison, 'differences' | 'alike'> {
  /** How each hook that has a twin is like it. */
  twinned: Map<HookEntry, Pair['likeness']>;
}

export function compareHooks(hooks: readonly HookEntry[], between: HostPair, places: Places): Matched {
  const otherOf = ({ host }: NeutralHook): HostId => (host === between[0] ? between[1] : between[0]);
  const all = hooks.map(neutralOf);
  const blocked = new Set(all.filter((hook) => obstacleTo(hook, otherOf(hook))));
  const { pairs, lone } = pairUp(
    all.filter((hook) => !blocked.has(hook)),
    between,
    places,
  );
  const ofPairs = pairs.map(twinDifferences);
  const alone = [...lone.flatMap((job) => job.find(({ hook }) => !isPaused(hook)) ?? job.slice(0, 1)), ...blocked];
  return {
    differences: [...ofPairs.flat(), ...alone.map((hook) => loneDifference(hook, otherOf(hook), places))],
    alike: ofPairs.filter((differences) => differences.length === 0).length,
    twinned: new Map(
      pairs
        .filter((pair) => !isGuess(pair))
        .flatMap(({ sides, likeness }) => sides.flat().map(({ hook }) => [hook, likeness])),
    ),
  };
}

/** Hookwright keeps its own registrations in step, and other rules report an unknown event. */
export const isComparable = (hook: HookEntry): boolean =>
  !isOurs(hook) && !hook.source.owner && eventOf(hook.source.host, hook.event) !== undefined;

/** The hooks to compare. One that its host skips has a finding of its own. */
export function comparableIn(manifest: Manifest): HookEntry[] {
  const problemOf = dropsIn(manifest);
  return manifest.hooks.filter((hook) => isComparable(hook) && problemOf(hook)?.effect !== 'entry-dropped');
}

/** One comparison for each two hosts that have hooks in the shared files of a project or plugin. Docs alone prove no drift. */
export function compareHosts(manifests: readonly Manifest[], places: Places): Comparison[] {
  const shared = manifests.filter(
    ({ source, hooks }) =>
      !source.belongsIn && ['project', 'plugin'].includes(source.scope) && hooks.some(isComparable),
  );
  const rootOf = ({ source }: Manifest): string => source.plugin?.root ?? projectOf(source, places);
  return groupBy(shared, (manifest) => `${manifest.source.scope}:${rootOf(manifest)}`).flatMap(([, own]) => {
    const having = HOST_IDS.filter((host) => !hosts[host].fromDocs && own.some(({ source }) => source.host === host));
    const hostPairs = having.flatMap((host, index) => having.slice(index + 1).map((other): HostPair => [host, other]));
    return hostPairs.flatMap((pair) => {
      const files = own.filter(({ source }) => pair.includes(source.host));
      // One file that both hosts read cannot drift from itself.
      if (new Set(files.map(({ source }) => source.file)).size < 2) return [];
      const { differences, alike } = compareHooks(files.flatMap(comparableIn), pair, places);
      return {
        root: rootOf(own[0]),
        plugin: own[0].source.plugin?.id,
        hosts: pair,
        manifests: files,
        differences,
        alike,
      };
    });
  });
}
