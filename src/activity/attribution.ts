import { getOrMake } from '../../base/maps';
import { eventOf, isSameEvent, isToolEvent, toolNamesOn } from '../../hosts/hosts';
import type { HostId } from '../../contract/places';
import { isOurCommand, withoutEnding } from '../../contract/registration';
import { selectValues } from '../../hosts/matchers/matcher';
import { hookTarget } from '../manifests/hook-name';
import type { Hook, Inventory } from '../manifests/inventory';
import type { RecordedRun, RunOutcome } from '../../hosts/behaviour/records';
import { Expectations, identity } from './expectations';
import type { Firing } from './session';

/** A run with what all its sources know. `hook` is absent when today's settings have no such hook. */
export interface HookRun extends RecordedRun {
  hook: Hook | undefined;
  records: RecordedRun[];
}

/** A later source may know more: an exit 0 that the host refused is a failure. */
const WEIGHT: RunOutcome[] = ['background', 'ok', 'context', 'asked', 'blocked', 'stopped', 'failed', 'timed-out'];

const withoutTwins = (hooks: Hook[]): Hook[] =>
  hooks.filter((hook, index) => hooks.findIndex((other) => identity(other) === identity(hook)) === index);

function goesBy(hook: Hook, { recordedIn, label }: RecordedRun): boolean {
  if (recordedIn === 'log') return isOurCommand(hook.command) && withoutEnding(hook.command).endsWith(label);
  return label !== '' && (label === hookTarget(hook) || label === hook.fields.statusMessage);
}

/** A record has one name for a tool, which the hook's spelling of the event may know by others. */
function maySelect({ source: { host }, event, matcher }: Hook, subject: string): boolean {
  const model = eventOf(host, event);
  const names = isToolEvent(model) ? toolNamesOn(host, model, subject) : [subject];
  return selectValues(host, event, matcher, names)?.length !== 0;
}

/** Field by field: a spread here triples the time to profile a long history. */
function hookRunOf(run: RecordedRun, hook: Hook | undefined): HookRun {
  const { recordedIn, label, start, ms, async = hook?.async, outcome, exitCode, stdout, stderr, decisions } = run;
  return { recordedIn, label, start, ms, async, outcome, exitCode, stdout, stderr, decisions, hook, records: [run] };
}

/** The first to time a run is the host where it can: the runtime cannot see its own launch. */
function combine(known: HookRun, other: RecordedRun): void {
  if (known.ms === undefined && other.ms !== undefined)
    Object.assign(known, { start: other.start, ms: other.ms, recordedIn: other.recordedIn });
  if (WEIGHT.indexOf(other.outcome) > WEIGHT.indexOf(known.outcome)) known.outcome = other.outcome;
  known.records.push(other);
  known.exitCode ??= other.exitCode;
  known.async ||= other.async;
  known.stdout ||= other.stdout;
  known.stderr ||= other.stderr;
  known.decisions ||= other.decisions;
}

interface Selection {
  /** An event's hooks whose matcher fits: active ones first, and of those the last, which wins among twins. */
  hooks: Hook[];
  /** Those of them that go by a recorded name. */
  owners: Map<string, Hook[]>;
}

/** Tells which of a project's hooks a recorded run belongs to. */
export class Attribution {
  /** By host, event and subject. Joining those into one key would cost more than all the rest of a look-up. */
  private readonly selections = new Map<HostId, Map<string, Map<string | undefined, Selection>>>();

  readonly hooks: readonly Hook[];
  readonly expectations: Expectations;

  constructor(inventory: Inventory) {
    this.hooks = inventory.hooks;
    this.expectations = new Expectations(inventory, (firing) => this.selection(firing).hooks);
  }

  /** The runs that someone saw, one for each hook. */
  observed(firing: Firing): HookRun[] {
    const selection = this.selection(firing);
    const runs: HookRun[] = [];
    for (const run of firing.runs) {
      const owners = getOrMake(selection.owners, run.label, () =>
        withoutTwins(selection.hooks.filter((hook) => goesBy(hook, run))),
      );
      // Two hooks may share a status message, so one that this source has not yet named comes first.
      const isNamed = (hook: Hook): boolean =>
        runs.some((seen) => seen.hook === hook && seen.recordedIn === run.recordedIn);
      const hook = owners.length > 1 ? (owners.find((owner) => !isNamed(owner)) ?? owners[0]) : owners[0];
      const known = runs.find((seen) => (hook ? seen.hook === hook : isSameRun(seen, run)));
      if (known) combine(known, run);
      else runs.push(hookRunOf(run, hook));
    }
    return runs;
  }

  private selection({ host, event, subject }: Firing): Selection {
    const byEvent = getOrMake(this.selections, host, () => new Map<string, Map<string | undefined, Selection>>());
    const bySubject = getOrMake(byEvent, event, () => new Map<string | undefined, Selection>());
    return getOrMake(bySubject, subject, () => ({
      hooks: this.hooks
        .filter((hook) => hook.source.host === host && isSameEvent(host, hook.event, event))
        .filter((hook) => !subject || maySelect(hook, subject))
        .reverse()
        .sort((a, b) => Number(b.active) - Number(a.active)),
      owners: new Map(),
    }));
  }
}

/** Without a hook to tie them together: the same name, an unnamed block beside a named one, or our own two names. */
function isSameRun(seen: HookRun, run: RecordedRun): boolean {
  if (run.label === '') return seen.recordedIn !== run.recordedIn && seen.outcome === run.outcome;
  return seen.label === run.label || (run.recordedIn === 'log' && isOurCommand(seen.label));
}
