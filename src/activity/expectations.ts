import { existsSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { getOrMake } from '../../base/maps';
import type { HostId, Places } from '../../contract/places';
import { isOurCommand } from '../../contract/registration';
import { isSkipped } from '../../hosts/behaviour/trust';
import type { Moment } from '../../hosts/event';
import { allHosts, isSameEvent, momentOfEvent } from '../../hosts/hosts';
import { matchCondition, parseCondition } from '../../hosts/matchers/condition';
import { isWhole } from '../../hosts/wiring/call-summary';
import { hookTarget, isOurs } from '../manifests/hook-name';
import type { Hook, Inventory } from '../manifests/inventory';
import type { Firing, Session } from './session';

const OUTSIDE_TURNS = new Set<Moment | undefined>(['setup', 'session-start', 'session-end', 'notification']);

/** The runs that someone saw. */
type Observed = readonly { hook: Hook | undefined }[];

/** The host runs a command once however often it is registered, except that plugins stay apart. */
export const identity = (hook: Hook): string => `${hookTarget(hook)}\0${hook.source.plugin?.id}`;

/** A trace names every command that ran. */
const isTraced = ({ runs }: Firing): boolean => runs.some(({ recordedIn }) => recordedIn === 'trace');

function lastWritten(paths: readonly string[]): number {
  const times = paths
    .filter((path) => existsSync(path))
    .map((path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  return times.reduce((latest, time) => Math.max(latest, time), 0);
}

/** Tells which hooks may have run without leaving a record. */
export class Expectations {
  /** Those that their host skips until the user has reviewed them there. */
  private readonly unreviewed: Set<Hook>;
  /** When a hook of each host can last have come or gone. */
  private readonly changedAt = new Map<HostId, number>();
  /** By condition and kind of call, then by the call's summary. Each answer costs a parse. */
  private readonly conditionsMet = new Map<string, Map<string, boolean | undefined>>();
  private readonly hooks: readonly Hook[];
  private readonly places: Places;

  constructor(
    { hooks, manifests, places, watchPaths }: Inventory,
    /** The hooks of a firing's event whose matcher fits. */
    private readonly candidatesOf: (firing: Firing) => readonly Hook[],
  ) {
    this.places = places;
    this.hooks = hooks;
    // A project's file without hooks may have had some, and one that is gone shows only in its folder's time.
    const isInHostFolder = (path: string): boolean => /^\.\w/.test(relative(places.project, path));
    const ofProject = lastWritten([...watchPaths, ...watchPaths.map(dirname)].filter(isInHostFolder));
    for (const { id } of allHosts) {
      const own = manifests.flatMap(({ source }) => (source.host === id ? source.file : []));
      this.changedAt.set(id, Math.max(ofProject, lastWritten(own)));
    }
    this.unreviewed = new Set(
      allHosts.flatMap(({ id, trust }) => {
        const trustOf = trust?.read(manifests);
        return trustOf ? hooks.filter((hook) => hook.source.host === id && isSkipped(trustOf(hook))) : [];
      }),
    );
  }

  /** The hooks that today's settings would run here, though nobody saw them. */
  hooksAt(firing: Firing, observed: Observed): Hook[] {
    return this.unseen(firing, observed, ({ source }) => source.kind !== 'frontmatter');
  }

  /** Whether the agent may have waited for a hook that nobody saw. A skill's or an agent's runs only while that is in use. */
  mayHaveWaitedUnseen(firing: Firing, observed: Observed): boolean {
    // What the files held before their last change is not known: a slow hook may have been paused or deleted since.
    const hadOtherFiles = firing.at < (this.changedAt.get(firing.host) ?? 0);
    return (hadOtherFiles && !isTraced(firing)) || this.unseen(firing, observed, ({ async }) => !async).length > 0;
  }

  /** Whether a turn may have waited for a hook on an event that nothing records, such as a request to the model. */
  mayHaveUnrecordedEvents({ host, traced, firings }: Session): boolean {
    const recorded = [...new Set(firings.map(({ event }) => event))];
    const isUnrecorded = (hook: Hook): boolean =>
      !OUTSIDE_TURNS.has(momentOfEvent(host, hook.event)) &&
      !recorded.some((event) => isSameEvent(host, event, hook.event));
    const waitedFor = this.hooks.filter(
      (hook) => hook.source.host === host && hook.active && !hook.async && !isOurs(hook),
    );
    return !traced && waitedFor.some((hook) => !this.unreviewed.has(hook) && isUnrecorded(hook));
  }

  private unseen(firing: Firing, observed: Observed, counts: (hook: Hook) => boolean): Hook[] {
    // However many files register it for a host, our runtime acts once.
    const actor = (hook: Hook): string => (isOurCommand(hook.command) ? '' : identity(hook));
    const covered = new Set(observed.flatMap(({ hook }) => (hook ? [actor(hook)] : [])));
    const traced = isTraced(firing);
    // A host can be started so that it asks for no reviews.
    const needsReview = !observed.some(({ hook }) => hook && this.unreviewed.has(hook));
    return this.candidatesOf(firing).filter((hook) => {
      const isIdle = !hook.active || (needsReview && this.unreviewed.has(hook));
      if (isIdle || !counts(hook) || (traced && hook.type === 'command') || covered.has(actor(hook))) return false;
      if (this.meetsCondition(firing, hook) === false) return false;
      covered.add(actor(hook));
      return true;
    });
  }

  /** Undefined when the call's summary does not tell. */
  meetsCondition({ host, event, subject, summary = '' }: Firing, { condition }: Hook): boolean | undefined {
    if (!condition) return true;
    const byCall = getOrMake(
      this.conditionsMet,
      `${host} ${event} ${subject} ${condition}`,
      () => new Map<string, boolean | undefined>(),
    );
    return getOrMake(byCall, summary, () => {
      const input = { command: summary, file_path: resolve(this.places.project, summary) };
      const meets = (rule: string): boolean | undefined =>
        matchCondition(host, event, rule, { tool_name: subject, tool_input: input }, this.places).matches;
      const { tool, pattern } = parseCondition(host, condition);
      return pattern === undefined || isWhole(summary) ? meets(condition) : meets(tool) === false ? false : undefined;
    });
  }
}
