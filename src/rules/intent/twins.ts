import { basename } from 'node:path';
import { PAUSED_CONDITION } from '../../../hosts/behaviour/matching';
import { eventOf, matcherValues } from '../../../hosts/hosts';
import { parseMatcher, selectValues } from '../../../hosts/matchers/matcher';
import { dropsIn, type HookEntry, type Manifest } from '../../manifests/manifest';
import { nodeAt, type Range } from '../../../base/syntax/tree';
import { StringLiteral } from '../engine/string-literal';
import { isInPlace, projectOf } from '../reading/anchors';
import type { Surroundings } from '../rule';

/** Comparing with a few earlier twins finds what a person writes, and keeps the cost linear. */
const MAX_EARLIER = 16;
const LOAD_ORDER = ['managed', 'user', 'project', 'local'];

export interface Placed {
  hook: HookEntry;
  manifest: Manifest;
}

/** Two handlers that do the same on the same event, for some of the same calls. */
export interface Twins {
  earlier: Placed;
  later: Placed;
  /** Whenever the later one fires, the earlier one does too. */
  isCovered: boolean;
}

function identity(
  { source, event, type, command, args, condition, fields }: HookEntry,
  { places }: Surroundings,
): string {
  // The host merges settings files. Each plugin, skill and agent stands alone, and so does a file that no host reads.
  const isMerged = LOAD_ORDER.includes(source.scope) && isInPlace(source) && !source.belongsIn;
  const action =
    type === 'command'
      ? [command?.trim(), args, fields.cwd, fields.env]
      : [fields.url, fields.prompt, fields.server, fields.tool, fields.input];
  return JSON.stringify([
    source.host,
    isMerged ? projectOf(source, places) : source.file,
    event,
    type,
    condition,
    action,
  ]);
}

export function overlap(earlier: HookEntry, later: HookEntry): 'none' | 'some' | 'covered' {
  const { host } = later.source;
  const [first, second] = [earlier, later].map(({ event, matcher }) => parseMatcher(host, event, matcher));
  if (earlier.matcher === later.matcher || first?.kind === 'all' || first?.kind === 'ignored') return 'covered';
  const event = eventOf(host, later.event);
  const named = [first, second].flatMap((matcher) => (matcher?.kind === 'names' ? matcher.names : []));
  const values = [...named, ...(event ? matcherValues(host, event) : [])];
  const ofLater = selectValues(host, later.event, later.matcher, values) ?? [];
  const ofBoth = selectValues(host, later.event, earlier.matcher, ofLater) ?? [];
  if (ofBoth.length === 0) return 'none';
  return second?.kind === 'names' && ofBoth.length === ofLater.length ? 'covered' : 'some';
}

const twinsByRun = new WeakMap<Surroundings, Twins[]>();

/** Each loaded handler that repeats an earlier one, in the host's order. */
export function twinsIn(surroundings: Surroundings): Twins[] {
  const known = twinsByRun.get(surroundings);
  if (known) return known;
  const rank = ({ source }: Manifest): number => LOAD_ORDER.indexOf(source.scope);
  const seen = new Map<string, Placed[]>();
  const twins: Twins[] = [];
  for (const manifest of surroundings.manifests.toSorted((a, b) => rank(a) - rank(b))) {
    const dropOf = dropsIn(manifest);
    for (const hook of manifest.hooks) {
      if (!hook.matcherOwner || dropOf(hook) || hook.condition === PAUSED_CONDITION) continue;
      const key = identity(hook, surroundings);
      const later = { hook, manifest };
      const before = seen.get(key) ?? [];
      for (const earlier of before) {
        const shared = overlap(earlier.hook, hook);
        if (shared === 'none') continue;
        twins.push({ earlier, later, isCovered: shared === 'covered' });
        break;
      }
      seen.set(key, [later, ...before.slice(0, MAX_EARLIER)]);
    }
  }
  twinsByRun.set(surroundings, twins);
  return twins;
}

/** The string that says what a handler does. */
export function actionRange({ hook, manifest }: Placed): Range {
  const node = [hook.commandField, 'url', 'prompt', 'tool'].map((key) => nodeAt(hook.node, [key])).find(Boolean);
  return StringLiteral.of(manifest, node)?.rangeOf() ?? hook.range;
}

/** Where the earlier twin is, as seen from the later one. */
export function placeOfEarlier({ earlier: { hook }, later }: Pick<Twins, 'earlier' | 'later'>): string {
  const { file, scope } = hook.source;
  return `line ${hook.line}${file === later.hook.source.file ? '' : ` of the ${scope} ${basename(file)}`}`;
}
