import type { HostId } from '../../contract/places';
import type { Target } from '../install/installations';
import type { Hook } from '../manifests/inventory';

/** One row of the Hooks view, as plain data. Commands get it as their argument. */
export interface Row {
  /** Unique among its siblings, and the same after a refresh. */
  key: string;
  label: string;
  description?: string;
  /** Paragraphs of plain text. */
  details?: string[];
  /** A codicon's name. */
  icon?: string;
  tone?: 'error' | 'warning' | 'inactive';
  /** Words that menus test for. */
  context?: string[];
  children?: Row[];
  collapsed?: boolean;
  /** What a click opens. */
  open?: { file: string; line: number };
  /** Or the command that a click runs. */
  command?: string;

  project: string;
  host?: HostId;
  event?: string;
  hookId?: string;
  feature?: { id: string; on: boolean; target: Target };
}

/** What is known about a hook beyond its file. */
export interface HookStatus {
  /** The most severe first. */
  findings: readonly { severity: 'error' | 'warning' | 'hint'; message: string }[];
  /** Why Codex skips a hook that it has loaded. */
  skipped?: { label: string; advice: string };
  timing?: { brief: string; full: string };
}

export type StatusOf = (hook: Hook) => HookStatus;
