import { UserError } from '../../base/errors';
import { groupBy } from '../../base/group-by';
import { isRecord } from '../../base/json';
import type { HostId, Places } from '../../contract/places';
import { MAX_SETTINGS_BYTES } from '../../contract/registration';
import { MEGABYTE } from '../../base/text-file';
import { placeOf } from '../debug/hook-reports';
import type { Report, ReportRow } from '../debug/report';
import { hosts, layoutOf } from '../../hosts/hosts';
import { hookName, isOurs } from '../manifests/hook-name';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import { appendItems, valueAt } from '../manifests/edit/json-edit';
import { dropsIn, type Problem, type HookEntry, type Manifest, type Source } from '../manifests/manifest';
import { isPaused } from '../manifests/pause-marker';
import { parseManifest } from '../manifests/parse';
import { displayPath } from '../../base/paths';
import type { Layout } from '../../hosts/files/layout';
import { scopesOf } from '../../hosts/wires';
import { withHeader } from '../install/settings-text';
import { Disk } from '../rules/engine/disk';
import { counted } from '../wording';
import { comparableIn, compareHooks, isReadBy } from './compare';
import { neutralOf, type NeutralHook } from './neutral';
import { obstacleTo } from './obstacle';
import { translateHook, type Translation } from './translate';

export interface PortPlan {
  target: Source;
  ported: (Translation & { hook: HookEntry })[];
  /** Hooks that stay behind. `present`: the other host has a twin already. */
  skipped: { hook: HookEntry; reason: string; present?: true }[];
  changes: FileChange[];
  notes: string[];
}

function readTarget(target: Source): { text: string | undefined; manifest?: Manifest } {
  const text = readForEdit(target.file);
  if (!text?.trim()) return { text };
  const manifest = parseManifest(target, text);
  const { problems, lines } = manifest;
  const fault = problems.find(({ effect }) => effect === 'file-dropped');
  if (!fault) return { text, manifest };
  const place = `${target.file}:${lines.positionAt(fault.range.start).line}`;
  throw new UserError(
    `${place}: ${fault.cause} Hooks added to this file would not load, so nothing was changed. ${fault.remedy}`,
  );
}

function reasonToStay(neutral: NeutralHook, problem: Problem | undefined, to: HostId): string | undefined {
  const install = scopesOf(to).length > 0 ? ` Run "hookwright install --host ${to}".` : '';
  if (isOurs(neutral.hook)) return `It is Hookwright's own.${install}`;
  if (isPaused(neutral.hook)) return 'It is paused.';
  return problem ? `Its own host does not load it. ${problem.cause}` : obstacleTo(neutral, to)?.reason;
}

/** The entries to add to each event. Hooks with one matcher share a group, where the layout has groups. */
function entriesOf(ported: PortPlan['ported'], { entries }: Layout): [event: string, entries: object[]][] {
  const placed = ported.flatMap(({ event, matchers, handler }) =>
    matchers.map((matcher) => ({ event, matcher, handler })),
  );
  // Some hosts run identical handlers once, and others would run each.
  const distinct = [...new Map(placed.map((each) => [JSON.stringify(each), each])).values()];
  return groupBy(distinct, ({ event }) => event).map(([event, ofEvent]) => [
    event,
    groupBy(ofEvent, ({ matcher }) => matcher).flatMap(([matcher, group]) => {
      const handlers = group.map(({ handler }) => handler);
      const bodies = entries[0] === 'groups' ? [{ hooks: handlers }] : handlers;
      return bodies.map((body) => ({ ...(matcher && { matcher }), ...body }));
    }),
  ]);
}

/** New entries go last, since a host's trust may depend on position. Each edit reads the whole text, so an event gets one. */
function appendAll(target: Source, text: string, ported: PortPlan['ported']): string {
  const { file } = target;
  const layout = layoutOf(target);
  const existing = (text.trim() ? valueAt(text, ['hooks']) : undefined) ?? {};
  const after = entriesOf(ported, layout).reduce(
    (edited, [event, entries]) => {
      if (!isRecord(existing) || !Array.isArray(existing[event] ?? [])) {
        throw new UserError(
          `${file} has no list under hooks.${event} to add to. Correct it; "hookwright check" shows how.`,
        );
      }
      return appendItems(edited, ['hooks', event], entries);
    },
    withHeader(text, layout),
  );
  if (Buffer.byteLength(after) <= MAX_SETTINGS_BYTES) return after;
  throw new UserError(
    `${file} would grow past the ${MAX_SETTINGS_BYTES / MEGABYTE} MB that Hookwright reads, so nothing was changed. Port fewer hooks into it.`,
  );
}

/** What the user should know once the hooks are in `after`. */
function notesOn({ target, ported }: PortPlan, after: string, from: HostId, places: Places): string[] {
  const { name, trust, history } = hosts[target.host];
  const { problems } = parseManifest(target, after, history?.oldestSupported);
  const tooNew = problems.find(({ kind, effect }) => kind === 'needs-newer-host' && effect === 'file-dropped');
  return [
    ...[from, target.host].map(
      (id) =>
        hosts[id].fromDocs && `All that is said of ${hosts[id].name} here is from its docs. Try each hook yourself.`,
    ),
    trust?.step,
    tooNew && `${tooNew.cause} ${tooNew.consequence} ${tooNew.remedy}`,
    ported.some(({ hook }) => isReadBy(target.host, hook.source, places)) &&
      `${name} also reads the file that these hooks come from, so each may run twice there.`,
    isReadBy(from, target, places) &&
      `${hosts[from].name} also reads the file that they go to, so each may run twice there.`,
  ].filter((note) => typeof note === 'string');
}

/** Plans to add to `target` the hooks of the host `from` that it lacks. `manifests` are the hosts' files of one scope. */
export function planPort(manifests: readonly Manifest[], from: HostId, target: Source, places: Places): PortPlan {
  const { text, manifest: inTarget } = readTarget(target);
  const own = manifests.filter(({ source }) => !source.owner && source.file !== target.file);
  const sources = own.filter(({ source }) => source.host === from);
  const beside = own.filter(({ source }) => source.host === target.host);
  const everyHook = [...(inTarget ? [inTarget] : []), ...beside, ...sources].flatMap(comparableIn);
  const { differences, twinned } = compareHooks(everyHook, [from, target.host], places);

  const { name } = hosts[target.host];
  const plan: PortPlan = { target, ported: [], skipped: [], changes: [], notes: [] };
  const disk = new Disk();
  for (const manifest of sources) {
    const problemOf = dropsIn(manifest);
    for (const hook of manifest.hooks) {
      const neutral = neutralOf(hook);
      const [reason, likeness] = [reasonToStay(neutral, problemOf(hook), target.host), twinned.get(hook)];
      if (reason) plan.skipped.push({ hook, reason });
      else if (!likeness) plan.ported.push({ hook, ...translateHook(neutral, target, places, disk) });
      else if (likeness !== 'namesake') plan.skipped.push({ hook, reason: `${name} has it already.`, present: true });
      else plan.skipped.push({ hook, reason: `${name} has a hook of this name with another command.` });
    }
  }
  const isCompared = !hosts[from].fromDocs && !hosts[target.host].fromDocs;
  if (isCompared && differences.some(({ kind, twin }) => kind === 'drift' && twin)) {
    plan.notes.push(
      'Some hooks exist on both hosts and differ. They are left as they are; "hookwright check --parity" lists them.',
    );
  }
  if (plan.ported.length === 0) return plan;
  const after = appendAll(target, text ?? '', plan.ported);
  plan.notes.push(...notesOn(plan, after, from, places));
  plan.changes.push({ file: target.file, before: text, after });
  return plan;
}

export function portReport({ target, ported, skipped, notes }: PortPlan, project: string, written: boolean): Report {
  const row = (hook: HookEntry): Pick<ReportRow, 'title' | 'facts' | 'place'> => ({
    title: hookName(hook),
    facts: [hook.event],
    place: placeOf(hook, project),
  });
  const portedRows = ported.map(({ hook, losses }): ReportRow => {
    const summary =
      losses.length === 0 ? 'No loss found' : `${losses.length} ${losses.length === 1 ? 'loss' : 'losses'}`;
    return { ...row(hook), tone: losses.length > 0 ? 'warning' : 'ok', summary, notes: losses };
  });
  const skippedRows = (wanted: boolean): ReportRow[] =>
    skipped
      .filter(({ present = false }) => present === wanted)
      .map(({ hook, reason }) => ({ ...row(hook), tone: 'idle', summary: reason }));
  const count = counted(ported.length, 'hook');
  const worst = portedRows.find(({ tone }) => tone === 'warning') ?? portedRows[0];
  return {
    subject: `Port to ${hosts[target.host].name} · ${displayPath(target.file, project)}`,
    tone: worst?.tone ?? 'idle',
    headline: ported.length === 0 ? 'Nothing to port' : `${count} ${written ? 'added' : 'to add'}`,
    notes,
    sections: [
      { title: written ? 'Added' : 'To add', rows: portedRows },
      { title: 'Left behind', rows: skippedRows(false) },
      { title: 'Already there', rows: skippedRows(true), folded: true },
    ],
  };
}
