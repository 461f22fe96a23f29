import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { getOrMake } from '../../base/maps';
import type { HostId, Places } from '../../contract/places';
import { isOurCommand } from '../../contract/registration';
import { isSkipped } from '../../hosts/behaviour/trust';
import { allHosts } from '../../hosts/hosts';
import { matchCondition, parseCondition } from '../../hosts/matchers/condition';
import { isWhole } from '../../hosts/wiring/call-summary';
import { hookTarget } from '../manifests/hook-name';
import type { Hook, Inventory } from '../manifests/inventory';
import type { Firing } from './session';

/** The runs that someone saw. */
type Observed = readonly { hook: Hook | undefined }[];

/** The host runs a command once however often it is registered, except that plugins stay apart. */
export const identity = (hook: Hook): string => `${hookTarget(hook)}\0${hook.source.plugin?.id}`;

/** A trace names every command that ran. */
const isTraced = ({ runs }: Firing): boolean => runs.some(({ recordedIn }) => recordedIn === 'trace');

/** Tells which hooks may have run without leaving a record. */
export class Expectations {
  /** Those that their host skips until the user has reviewed them there. */
  private readonly unreviewed: Set<Hook>;
  /** When one of a host's hook files was last written. */
  private readonly changedAt = new Map<HostId, number>();
  /** By condition and kind of call, then by the call's summary. Each answer costs a parse. */
  private readonly conditionsMet = new Map<string, Map<string, boolean | undefined>>();
  private readonly places: Places;

  constructor(
    { hooks, manifests, places }: Pick<Inventory, 'hooks' | 'manifests' | 'places'>,
    /** The hooks of a firing's event whose matcher fits. */
    private readonly candidatesOf: (firing: Firing) => readonly Hook[],
  ) {
    this.places = places;
    for (const { source } of manifests.filter(({ text }) => text !== '')) {
      const written = statSync(source.file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      this.changedAt.set(source.host, Math.max(written, this.changedAt.get(source.host) ?? 0));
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
