// A project's state in words: its sessions, and whatever each enabled feature declares.
import { relative, sep } from 'node:path';
import { loadConfig } from '../../contract/config';
import { errorMessage } from '../../base/errors';
import type { Feature, Inspector, Options, StateItem } from '../../hooks-runtime/feature';
import { LOG_FOLDER } from '../../contract/log';
import type { Places } from '../../contract/places';
import { listSessions, readSession, SESSION_IDLE_LIMIT_MS } from '../../contract/sessions';
import { StateStore } from '../../contract/state-store';
import { readTurn } from '../../contract/turns';
import { hosts } from '../../hosts/hosts';
import { existsInside, isInside } from '../../base/paths';
import { formatMoment, shortId } from './wording';

type SessionStatus = 'working' | 'idle' | 'ended' | 'stale' | 'corrupt';

export interface StateRow extends StateItem {
  /** What Reset removes: a path inside the state folder, name by name. */
  resets?: string[];
  /** Stays the same while the label changes. */
  key?: string;
  expanded?: boolean;
}

export interface ProjectState {
  rows: StateRow[];
  latest?: { status: SessionStatus; turn?: number; changedAt: number };
  /** The folders whose files the rows come from. */
  folders: string[];
  /** When a session will go stale if nothing happens. */
  nextChange?: number;
}

interface FeatureInspector {
  id: string;
  options: Options;
  inspect: Inspector<Options>;
}

/** An interrupted or killed turn fires no Stop, so it would otherwise run for ever. */
const SILENT_TURN_MS = 60 * 60 * 1000;
const MAX_SESSIONS = 20;
const WATCHED_SESSIONS = 5;
const MAX_WATCHED_FOLDERS = 8;
const SPARKS = '▁▂▃▄▅▆▇█';

const LOOKS: Record<SessionStatus, Pick<StateItem, 'icon' | 'tone'>> = {
  working: { icon: 'play-circle', tone: 'ok' },
  idle: { icon: 'comment-discussion' },
  ended: { icon: 'history' },
  stale: { icon: 'history', tone: 'stale' },
  corrupt: { icon: 'error', tone: 'error' },
};

export function sparkline(values: readonly number[]): string {
  const highest = Math.max(...values);
  return values.map((value) => SPARKS[Math.round((value / highest) * (SPARKS.length - 1))] ?? SPARKS[0]).join('');
}

/** One feature's fault costs only its own rows. */
function declared(
  inspectors: FeatureInspector[],
  rowsOf: (inspector: FeatureInspector) => StateItem[] | undefined,
): StateRow[] {
  return inspectors.flatMap((inspector): StateRow[] => {
    try {
      return (rowsOf(inspector) ?? []).map((row, index) => ({ ...row, key: `${inspector.id} ${index}` }));
    } catch (error) {
      return [{ label: `${inspector.id}: state cannot be read`, description: errorMessage(error), ...LOOKS.corrupt }];
    }
  });
}

/** Takes the damaged files of a folder, so that each is shown once. */
function damagedRows(state: StateStore, folder: string): StateRow[] {
  return [...state.damaged]
    .filter((file) => isInside(folder, file) && state.damaged.delete(file))
    .map((file) => ({
      label: `Corrupt: ${relative(folder, file)}`,
      description: 'ignored until it is written again',
      ...LOOKS.corrupt,
      open: { file },
      resets: relative(state.folder, file).split(sep),
    }));
}

function sessionState(
  { name, store, changedAt }: ReturnType<typeof listSessions>[number],
  context: { state: StateStore; places: Places; inspectors: FeatureInspector[]; now: number },
): NonNullable<ProjectState['latest']> & { row: StateRow; staleAt: number } {
  const { state, places, inspectors, now } = context;
  const [record, turn] = [readSession(store), readTurn(store)];
  const features = declared(inspectors, ({ inspect, options }) =>
    inspect.session?.({ options, places, state, session: store }),
  );
  const damaged = damagedRows(state, store.folder);

  const running = turn !== undefined && turn.endedAt === undefined;
  const staleAt = record?.ended ? Infinity : changedAt + (running ? SILENT_TURN_MS : SESSION_IDLE_LIMIT_MS);
  const current = record?.ended ? 'ended' : running ? 'working' : 'idle';
  const status = damaged.length > 0 ? 'corrupt' : now > staleAt ? 'stale' : current;
  const since = `${status === 'stale' ? ', silent since' : ' ·'} ${formatMoment(changedAt)}`;
  const id = record?.id ?? name;
  const row: StateRow = {
    key: name,
    label: `Session ${shortId(id)}`,
    description: `${status}${since}${record ? ` · ${hosts[record.host].name}` : ''}`,
    tooltip: `Session ${id}${record ? `, started ${formatMoment(record.startedAt)}` : ''}`,
    ...LOOKS[status],
    resets: ['sessions', name],
    children: [...damaged, ...features],
  };
  return { row, status, turn: turn?.number, changedAt, staleAt };
}

/** State and config can come with a repository, and name any file of the user's. */
function confined(project: string, row: StateRow): StateRow {
  const { open, children } = row;
  const stray = open && !existsInside(project, open.file) && `${open.file} is no file of this project.`;
  return {
    ...row,
    ...(stray && { open: undefined, tooltip: [row.tooltip, stray].filter(Boolean).join('\n') }),
    ...(children && { children: children.map((child) => confined(project, child)) }),
  };
}

const subfolders = (store: StateStore): string[] =>
  store
    .names()
    .filter((name) => name !== LOG_FOLDER && store.stat(name)?.isDirectory())
    .slice(0, MAX_WATCHED_FOLDERS)
    .map((name) => store.path(name));

export async function readProjectState(
  places: Places,
  features: readonly Feature[],
  now = Date.now(),
): Promise<ProjectState> {
  const state = StateStore.of(places);
  if (state.names().length === 0) return { rows: [], folders: [state.folder] };
  const inspectors: FeatureInspector[] = [];
  for (const { feature, options } of loadConfig(places, features).enabled) {
    if (feature.inspector) inspectors.push({ id: feature.id, options, ...(await feature.inspector()) });
  }

  const listed = listSessions(state);
  const sessions = listed
    .slice(0, MAX_SESSIONS)
    .map((session) => sessionState(session, { state, places, inspectors, now }));
  const shared = declared(inspectors, ({ inspect, options }) => inspect.project?.({ options, places, state }));
  const [latest, ...others] = sessions.map(({ row, status }, age) => ({
    ...row,
    expanded: age === 0 || status === 'working',
  }));
  const unlisted = listed.length - sessions.length;
  const upcoming = sessions.map(({ staleAt }) => staleAt).filter((time) => time >= now && time < Infinity);
  return {
    rows: [
      ...(latest ? [latest] : []),
      ...shared,
      ...damagedRows(state, state.folder),
      ...others,
      ...(unlisted > 0 ? [{ label: `${unlisted} older`, description: 'in the timeline' }] : []),
    ].map((row) => confined(places.project, row)),
    latest: sessions[0],
    folders: [
      state.folder,
      ...subfolders(state),
      ...listed.slice(0, WATCHED_SESSIONS).flatMap(({ store }) => [store.folder, ...subfolders(store)]),
    ],
    nextChange: upcoming.length > 0 ? Math.min(...upcoming) : undefined,
  };
}
