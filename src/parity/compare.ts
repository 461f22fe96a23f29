import type { HostId, Places } from '../../contract/places';
import { PAUSED_CONDITION } from '../../hosts/matching';
import { eventOf, hosts } from '../../hosts/hosts';
import { parseMatcher } from '../../hosts/matcher';
import { hookName, isOurs } from '../manifests/hook-name';
import type { HookEntry, Manifest } from '../manifests/manifest';
import { projectOf } from '../rules/reading/anchors';
import { namedValues, obstacleTo, otherHost, reachOf } from './reach';
import { signatureOf } from './signature';

export interface Difference {
  /** `drift`: the files could agree, and don't. `gap`: one host lacks a tool or a kind of handler. `known`: expected. */
  kind: 'drift' | 'gap' | 'known';
  hook: HookEntry;
  /** The same hook on the other host. Absent when it has none. */
  twin?: HookEntry;
  /** A few words, for a row. */
  label: string;
  message: string;
}

/** The two hosts' hooks of one project or plugin. */
export interface Comparison {
  root: string;
  /** Absent for a project. */
  plugin?: string;
  manifests: Manifest[];
  differences: Difference[];
  /** How many hooks have an equal twin. */
  alike: number;
}

const nameOf = (hook: HookEntry): string => `The ${hook.event} hook ${hookName(hook)}`;

function lone(hook: HookEntry): Difference {
  const here = hosts[hook.source.host].name;
  const there = hosts[otherHost(hook.source.host)].name;
  const obstacle = obstacleTo(hook);
  if (!obstacle) {
    const message = `${nameOf(hook)} runs in ${here} but not in ${there}. Add it there, or run "hookwright port".`;
    return { kind: 'drift', hook, label: `missing in ${there}`, message };
  }
  const message = `${nameOf(hook)} runs only in ${here}: ${obstacle.reason}`;
  return {
    kind: obstacle.kind === 'event' || obstacle.kind === 'dead' ? 'known' : 'gap',
    hook,
    label: obstacle.reason.slice(0, -1),
    message,
  };
}

function reachDifference(sides: Record<HostId, HookEntry[]>, host: HostId): string[] {
  const named = namedValues([...sides.claude, ...sides.codex]);
  // A list of names selects none but its own.
  const candidates = (hook: HookEntry): string[] =>
    parseMatcher(hook.source.host, hook.event, hook.matcher).kind === 'names' ? namedValues([hook]) : named;
  const reach = (side: HostId): Set<string> =>
    new Set(sides[side].flatMap((hook) => reachOf(side, hook, candidates(hook))));
  const theirs = reach(otherHost(host));
  const extra = [...reach(host)].filter((value) => !theirs.has(value));
  const shown = extra.map((value) => value.replace(/^mcp__any__tool$/, 'other MCP tools').replace(/__any$/, '__*'));
  return extra.length > 0 ? [`only ${hosts[host].name} runs it for ${shown.join(', ')}`] : [];
}

/** Compares one command's handlers. A host may need several groups for what the other says in one. */
function twinDifferences(sides: Record<HostId, HookEntry[]>, sameCommand: boolean): Difference[] {
  const [[hook], [twin]] = [sides.claude, sides.codex];
  if (!hook || !twin) return [];
  const found: Difference[] = [];
  const add = (kind: Difference['kind'], label: string, detail: string): void => {
    const remedy = kind === 'drift' ? ' Make the two agree.' : '';
    found.push({ kind, hook, twin, label, message: `${nameOf(hook)} differs between the hosts: ${detail}.${remedy}` });
  };
  const compare = (field: string, read: (entry: HookEntry) => string): void => {
    const [ours, theirs] = [sides.claude, sides.codex].map((side) => [...new Set(side.map(read))].sort().join(' and '));
    if (ours !== theirs) add('drift', `${field} differs`, `${field} is ${ours} in Claude Code and ${theirs} in Codex`);
  };
  const cap = eventOf('codex', hook.event)?.maxTimeout ?? Infinity;
  const reach = [...reachDifference(sides, 'claude'), ...reachDifference(sides, 'codex')];

  if (!sameCommand) add('drift', 'command differs', 'the commands are not the same');
  if (reach.length > 0) add('drift', 'matcher differs', reach.join(', and '));
  compare('timeout', ({ timeout }) => (timeout === undefined ? 'unset' : `${Math.min(Math.ceil(timeout), cap)} s`));
  compare('async', ({ async }) => (async ? 'on' : 'off'));
  compare('onFailure', ({ fields }) => (fields.onFailure === 'block' ? '"block"' : '"continue"'));
  if (hook.condition === PAUSED_CONDITION) add('known', 'paused in Claude Code', 'it is paused in Claude Code');
  else if (hook.condition)
    add('gap', 'Codex has no "if"', `Codex has no "if", so it runs the hook beyond ${hook.condition}`);
  if (hook.fields.asyncRewake === true && twin.async) {
    add('known', 'async for asyncRewake', 'Codex has no asyncRewake, and runs it as async');
  }
  return found;
}

function ownScripts({ claude: [hook], codex: [twin] }: Record<HostId, HookEntry[]>): Difference[] {
  if (!hook || !twin) return [];
  const message = `${nameOf(hook)} has a counterpart for patches, ${hookName(twin)}.`;
  return [{ kind: 'known', hook, twin, label: 'own script for each host', message }];
}

/** Hooks under the same event and key, for each host. */
function pairUp(hooks: readonly HookEntry[], keyOf: (hook: HookEntry) => string): Record<HostId, HookEntry[]>[] {
  const groups = new Map<string, Record<HostId, HookEntry[]>>();
  for (const hook of hooks) {
    const key = `${hook.event}\0${keyOf(hook)}`;
    const sides = groups.get(key) ?? { claude: [], codex: [] };
    sides[hook.source.host].push(hook);
    groups.set(key, sides);
  }
  return [...groups.values()];
}

export function compareHooks(hooks: readonly HookEntry[], places: Places): Pick<Comparison, 'differences' | 'alike'> {
  const isPair = ({ claude, codex }: Record<HostId, HookEntry[]>): boolean => claude.length > 0 && codex.length > 0;
  const unpaired = (groups: Record<HostId, HookEntry[]>[]): HookEntry[] =>
    groups.filter((sides) => !isPair(sides)).flatMap(({ claude, codex }) => [...claude, ...codex]);
  const blocked = new Set(hooks.filter((hook) => obstacleTo(hook)));
  const byCommand = pairUp(
    hooks.filter((hook) => !blocked.has(hook)),
    (hook) => signatureOf(hook, places),
  );
  const byName = pairUp(unpaired(byCommand), hookName);
  // The hosts send edits in different shapes, so each may need a script of its own for them.
  const onEdits = pairUp(unpaired(byName), (hook) =>
    reachOf(hook.source.host, hook, []).join() === 'file edits' ? '' : hook.id,
  );
  const twins = byCommand.filter(isPair).map((sides) => twinDifferences(sides, true));
  return {
    differences: [
      ...twins.flat(),
      ...byName.flatMap((sides) => twinDifferences(sides, false)),
      ...onEdits.flatMap(ownScripts),
      ...[...unpaired(onEdits), ...blocked].map(lone),
    ],
    alike: twins.filter((differences) => differences.length === 0).length,
  };
}

/** Hookwright keeps its own registrations in step, and other rules report an unknown event. */
export const isComparable = (hook: HookEntry): boolean =>
  !isOurs(hook) && eventOf(hook.source.host, hook.event) !== undefined;

/** One comparison for each project or plugin whose shared files have hooks for both hosts. */
export function compareHosts(manifests: readonly Manifest[], places: Places): Comparison[] {
  const owners = new Map<string, Manifest[]>();
  for (const manifest of manifests) {
    const { source } = manifest;
    if (source.belongsIn || (source.scope !== 'project' && source.scope !== 'plugin')) continue;
    const owner = source.plugin ? `plugin:${source.plugin.root}` : `project:${projectOf(source, places)}`;
    if (manifest.hooks.some(isComparable)) owners.set(owner, [...(owners.get(owner) ?? []), manifest]);
  }
  return [...owners.values()].flatMap((own) => {
    const source = own[0]?.source;
    const distinct = (of: (manifest: Manifest) => string): number => new Set(own.map(of)).size;
    // One file that both hosts read cannot drift from itself.
    if (!source || distinct((each) => each.source.host) < 2 || distinct((each) => each.source.file) < 2) return [];
    const hooks = own.flatMap((manifest) => manifest.hooks.filter(isComparable));
    const root = source.plugin?.root ?? projectOf(source, places);
    return { root, plugin: source.plugin?.id, manifests: own, ...compareHooks(hooks, places) };
  });
}
