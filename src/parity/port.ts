import { UserError } from '../../hooks-runtime/contract/errors';
import { isRecord } from '../../hooks-runtime/contract/json';
import type { HostId, Places } from '../../hooks-runtime/contract/places';
import { displayPath } from '../cli/terminal';
import { placeOf } from '../debug/hook-reports';
import type { Report, ReportRow } from '../debug/report';
import { PAUSED_CONDITION } from '../hosts/condition';
import { hosts } from '../hosts/hosts';
import { hookName, isOurs } from '../manage/hook-name';
import { CODEX_TRUST_STEP, counted } from '../wording';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import { appendItem, valueAt } from '../manifests/edit/json-edit';
import { dropsIn, type Problem, type HookEntry, type Manifest, type Source } from '../manifests/manifest';
import { parseManifest } from '../manifests/parse';
import { Disk } from '../rules/engine/disk';
import { compareHooks, isComparable } from './compare';
import { obstacleTo } from './reach';
import { translateHook, type Translation } from './translate';

/** Each addition is verified against the whole file, so the cost grows faster than the count. */
const MAX_PORTED = 500;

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
  if (hook.condition === PAUSED_CONDITION) return 'It is paused.';
  return problem ? `Its own host does not load it. ${problem.cause}` : obstacleTo(hook)?.reason;
}

/** New groups go last, since Codex's trust depends on position. Neighbours with one matcher share a group. */
function appendAll(file: string, text: string, ported: PortPlan['ported']): string {
  const groups = new Map<string, { event: string; matcher?: string; handlers: Map<string, object> }>();
  for (const {
    hook: { event },
    matcher,
    handler,
  } of ported) {
    const key = JSON.stringify([event, matcher]);
    const group = groups.get(key) ?? { event, matcher, handlers: new Map<string, object>() };
    // Claude Code runs identical handlers once, and Codex would run each.
    group.handlers.set(JSON.stringify(handler), handler);
    groups.set(key, group);
  }
  const existing = (text.trim() ? valueAt(text, ['hooks']) : undefined) ?? {};
  return [...groups.values()].reduce((edited, { event, matcher, handlers }) => {
    if (!isRecord(existing) || !Array.isArray(existing[event] ?? [])) {
      throw new UserError(
        `${file} has no list under hooks.${event} to add to. Correct it; "hookwright check" shows how.`,
      );
    }
    return appendItem(edited, ['hooks', event], { ...(matcher && { matcher }), hooks: [...handlers.values()] });
  }, text);
}

/** Plans to add to `target` the hooks of the other host that it lacks. `manifests` are both hosts' files of one scope. */
export function planPort(manifests: readonly Manifest[], target: Source, places: Places): PortPlan {
  const { text, hooks: inTarget } = readTarget(target);
  const beside = manifests.filter(({ source }) => source.host === target.host && source.file !== target.file);
  const sources = manifests.filter(({ source }) => source.host !== target.host);
  const everyHook = [...inTarget, ...[...beside, ...sources].flatMap(({ hooks }) => hooks)];
  const { differences } = compareHooks(everyHook.filter(isComparable), places);
  const missing = new Set(differences.filter(({ twin }) => !twin).map(({ hook }) => hook));

  const plan: PortPlan = { target, ported: [], skipped: [], changes: [], notes: [] };
  const disk = new Disk();
  for (const manifest of sources) {
    const problemOf = dropsIn(manifest);
    for (const hook of manifest.hooks) {
      const reason = reasonToStay(hook, problemOf(hook), target.host);
      if (reason) plan.skipped.push({ hook, reason });
      else if (missing.has(hook)) plan.ported.push({ hook, ...translateHook(hook, places, disk) });
      else plan.skipped.push({ hook, reason: `${hosts[target.host].name} has it already.`, present: true });
    }
  }
  if (differences.some(({ kind, twin }) => kind === 'drift' && twin)) {
    plan.notes.push(
      'Some hooks exist on both hosts and differ. They are left as they are; "hookwright check" lists them.',
    );
  }
  if (plan.ported.length === 0) return plan;
  if (plan.ported.length > MAX_PORTED) {
    throw new UserError(
      `Port adds at most ${MAX_PORTED} hooks at once, not ${plan.ported.length}. Split the file, and port each part with --file.`,
    );
  }
  if (target.host === 'codex') plan.notes.push(CODEX_TRUST_STEP);
  plan.changes.push({ file: target.file, before: text, after: appendAll(target.file, text ?? '', plan.ported) });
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
