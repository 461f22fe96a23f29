import { UserError } from '../../base/errors';
import { isRecord } from '../../base/json';
import type { HostId, Places } from '../../contract/places';
import { MAX_SETTINGS_BYTES } from '../../contract/registration';
import { MEGABYTE } from '../../base/text-file';
import { placeOf } from '../debug/hook-reports';
import type { Report, ReportRow } from '../debug/report';
import { hosts } from '../../hosts/hosts';
import { hookName, isOurs } from '../manifests/hook-name';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import { appendItems, valueAt } from '../manifests/edit/json-edit';
import { dropsIn, type Problem, type HookEntry, type Manifest, type Source } from '../manifests/manifest';
import { isPaused } from '../manifests/pause-marker';
import { parseManifest } from '../manifests/parse';
import { displayPath } from '../../base/paths';
import { Disk } from '../rules/engine/disk';
import { counted } from '../wording';
import { compareHooks, isComparable } from './compare';
import { obstacleTo } from './reach';
import { signatureOf } from './signature';
import { translateHook, type Translation } from './translate';
import { TRUST_STEP as CODEX_TRUST_STEP } from '../../hosts/codex/trust';

export interface PortPlan {
  target: Source;
  ported: (Translation & { hook: HookEntry })[];
  /** Hooks that stay behind. `present`: the other host has a twin already. */
  skipped: { hook: HookEntry; reason: string; present?: true }[];
  changes: FileChange[];
  notes: string[];
}

function readTarget(target: Source): { text: string | undefined; hooks: HookEntry[] } {
  const text = readForEdit(target.file);
  if (!text?.trim()) return { text, hooks: [] };
  const { problems, lines, hooks } = parseManifest(target, text);
  const fault = problems.find(({ effect }) => effect === 'file-dropped');
  if (!fault) return { text, hooks };
  const place = `${target.file}:${lines.positionAt(fault.range.start).line}`;
  throw new UserError(
    `${place}: ${fault.cause} Hooks added to this file would not load, so nothing was changed. ${fault.remedy}`,
  );
}

function reasonToStay(hook: HookEntry, problem: Problem | undefined, to: HostId): string | undefined {
  if (isOurs(hook)) return `It is Hookwright's own. Run "hookwright install --host ${to}".`;
  if (isPaused(hook)) return 'It is paused.';
  return problem ? `Its own host does not load it. ${problem.cause}` : obstacleTo(hook)?.reason;
}

/** By event. Hooks with one matcher share a group. */
function groupsOf(ported: PortPlan['ported']): [event: string, groups: object[]][] {
  const events = new Map<string, Map<string | undefined, Map<string, object>>>();
  for (const { hook, matcher, handler } of ported) {
    const matchers = events.get(hook.event) ?? new Map<string | undefined, Map<string, object>>();
    const handlers = matchers.get(matcher) ?? new Map<string, object>();
    // Claude Code runs identical handlers once, and Codex would run each.
    events.set(hook.event, matchers.set(matcher, handlers.set(JSON.stringify(handler), handler)));
  }
  return [...events].map(([event, matchers]) => [
    event,
    [...matchers].map(([matcher, handlers]) => ({ ...(matcher && { matcher }), hooks: [...handlers.values()] })),
  ]);
}

/** New groups go last, since Codex's trust depends on position. Each edit reads the whole text, so an event gets one. */
function appendAll(file: string, text: string, ported: PortPlan['ported']): string {
  const existing = (text.trim() ? valueAt(text, ['hooks']) : undefined) ?? {};
  const after = groupsOf(ported).reduce((edited, [event, groups]) => {
    if (!isRecord(existing) || !Array.isArray(existing[event] ?? [])) {
      throw new UserError(
        `${file} has no list under hooks.${event} to add to. Correct it; "hookwright check" shows how.`,
      );
    }
    return appendItems(edited, ['hooks', event], groups);
  }, text);
  if (Buffer.byteLength(after) <= MAX_SETTINGS_BYTES) return after;
  throw new UserError(
    `${file} would grow past the ${MAX_SETTINGS_BYTES / MEGABYTE} MB that Hookwright reads, so nothing was changed. Port fewer hooks into it.`,
  );
}

/** Plans to add to `target` the hooks of the other host that it lacks. `manifests` are both hosts' files of one scope. */
export function planPort(manifests: readonly Manifest[], target: Source, places: Places): PortPlan {
  const { text, hooks: inTarget } = readTarget(target);
  const beside = manifests.filter(({ source }) => source.host === target.host && source.file !== target.file);
  const sources = manifests.filter(({ source }) => source.host !== target.host);
  const everyHook = [...inTarget, ...[...beside, ...sources].flatMap(({ hooks }) => hooks)];
  const { differences } = compareHooks(everyHook.filter(isComparable), places);
  const missing = new Set(differences.filter(({ twin }) => !twin).map(({ hook }) => hook));

  const keyOf = (hook: HookEntry): string => `${hook.event}\0${signatureOf(hook, places)}`;
  const present = new Set(everyHook.filter(({ source }) => source.host === target.host).map(keyOf));
  const { name } = hosts[target.host];
  const plan: PortPlan = { target, ported: [], skipped: [], changes: [], notes: [] };
  const disk = new Disk();
  for (const manifest of sources) {
    const problemOf = dropsIn(manifest);
    for (const hook of manifest.hooks) {
      const reason = reasonToStay(hook, problemOf(hook), target.host);
      if (reason) plan.skipped.push({ hook, reason });
      else if (missing.has(hook)) plan.ported.push({ hook, ...translateHook(hook, places, disk) });
      else if (present.has(keyOf(hook))) plan.skipped.push({ hook, reason: `${name} has it already.`, present: true });
      else plan.skipped.push({ hook, reason: `${name} has a hook of this name with another command.` });
    }
  }
  if (differences.some(({ kind, twin }) => kind === 'drift' && twin)) {
    plan.notes.push(
      'Some hooks exist on both hosts and differ. They are left as they are; "hookwright check" lists them.',
    );
  }
  if (plan.ported.length === 0) return plan;
  if (target.host === 'codex') plan.notes.push(CODEX_TRUST_STEP);
  const after = appendAll(target.file, text ?? '', plan.ported);
  const { problems } = parseManifest(target, after, hosts[target.host].history?.oldestSupported);
  const tooNew = problems.find(({ kind, effect }) => kind === 'needs-newer-host' && effect === 'file-dropped');
  if (tooNew) plan.notes.push(`${tooNew.cause} ${tooNew.consequence} ${tooNew.remedy}`);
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
