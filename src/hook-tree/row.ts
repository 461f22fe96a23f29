import type { HostId } from '../../contract/places';
import type { TrustState } from '../../hosts/behaviour/trust';
import type { Target } from '../install/installations';
import type { Hook } from '../manifests/inventory';
import type { TreeRow } from './shown-rows';

/** One row of the Hooks view, as plain data. Commands get it as their argument. */
export interface Row extends TreeRow<Row> {
  label: string;
  description?: string;
  /** The start of a hook's description: its health and its last run. */
  status?: string;
  /** Paragraphs of plain text. */
  details?: string[];
  /** A codicon's name. */
  icon?: string;
  tone?: 'error' | 'warning' | 'inactive';
  /** Why it should come first. A notice is about many hooks at once. */
  attention?: 'notice' | 'error' | 'warning';
  /** Words that menus test for. */
  context?: string[];
  /** What a click opens. */
  open?: { file: string; line: number };
  /** Or the command that a click runs. */
  command?: string;

  project: string;
  host?: HostId;
  event?: string;
  hookId?: string;
  /** Finds the hook again when an edit has moved it, and so changed its id. */
  hookKey?: string;
  feature?: { id: string; on: boolean; target: Target };
}

/** What is known about a hook beyond its file. */
export interface HookStatus {
  /** The most severe first. */
  findings: readonly { severity: 'error' | 'warning' | 'hint'; message: string }[];
  /** For a hook that its host has loaded, and runs only once the user has reviewed it. */
  trust?: TrustState;
  timing?: { brief: string; full: string; failed: boolean };
}

export type StatusOf = (hook: Hook) => HookStatus;

const MOST_URGENT_FIRST: readonly Row['attention'][] = ['notice', 'error', 'warning', undefined];

function ranked(rows: readonly Row[]): { row: Row; rank: number }[] {
  const entries = rows.map((row) => {
    const children = row.children && ranked(row.children);
    return {
      row: { ...row, children: children?.map((child) => child.row) },
      rank: Math.min(MOST_URGENT_FIRST.indexOf(row.attention), children?.[0]?.rank ?? Infinity),
    };
  });
  return entries.sort((a, b) => a.rank - b.rank);
}

/** On each level, moves up the rows that need attention or hold one that does. The others keep their order. */
export const attentionFirst = (rows: readonly Row[]): Row[] => ranked(rows).map(({ row }) => row);
