// What hooks and the editor ask a project's check service, and the folder through which they do it.
import { accessSync, constants, lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Cause } from '../../contract/findings';
import type { Places } from '../../contract/places';
import type { CheckOptions } from './options';
import { withRemedy } from '../../contract/skip-reason';

export const SERVICE_BUNDLE = 'check-service.cjs';
const PROTOCOL_VERSION = 2;

export type Actor = Omit<Cause, 'file' | 'time'>;

/** On a host that names no subagents, a session is one agent. */
export const agentKey = ({ session, agent }: Pick<Actor, 'session' | 'agent'>): string => `${session} ${agent ?? ''}`;

export interface EditedFile {
  path: string;
  /** The file's earlier text, where the host gives it. */
  before?: string;
  /** The tool wrote all of it. */
  whole?: boolean;
}

export interface ShellCall {
  command: string;
  cwd: string;
  isPosix: boolean;
  /** Undefined where the host gives no timing. */
  durationMs?: number;
  /** The host left it running. */
  background?: boolean;
}

export type AgentTask = { actor: Actor } & (
  | { kind: 'prompt'; startsTurn: boolean }
  | { kind: 'subagent-start' }
  | { kind: 'edit'; files: EditedFile[] }
  | ({ kind: 'shell' } & ShellCall)
  /** `missedCommands`: the host may have run one without an event. */
  | { kind: 'stop'; continued: boolean; missedCommands: boolean }
);

/** `recheck` comes from the editor, to verify the open findings. `saved` are the files that a person has just written. */
export type CheckTask = AgentTask | { kind: 'recheck'; saved: string[] };

export interface CheckRequest {
  places: Places;
  trusted: boolean;
  env: NodeJS.ProcessEnv;
  options: CheckOptions;
  task: CheckTask;
  /** When the event happened. */
  at: number;
}

export interface CheckReply {
  /** For the agent. */
  findings?: string;
  /** For the agent and the user. */
  skipped?: string;
  /** For the user alone. */
  notice?: string;
  metrics: { findingsTold: number; findingsOpen: number };
  /** The time budget ran out first. */
  late: boolean;
}

/** How long a request may take. The end of a turn is the last chance to report, so it gets most of a hook's minute. */
export function budgetOf({ task, options }: CheckRequest): number {
  return task.kind === 'stop' || task.kind === 'recheck' ? 45_000 : options.budgetMs;
}

/** FNV-1a, because loading node:crypto would slow every hook. */
export function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

export const USER_FOLDER = `hookwright-${process.getuid?.() ?? 'checks'}`;

function isUsable(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    const [stats, user] = [lstatSync(folder), process.getuid?.()];
    return user === undefined || (stats.isDirectory() && stats.uid === user && !(stats.mode & 0o077));
  } catch {
    return false;
  }
}

/** A project's folder, inside one that only this user can enter. Unlike its state, it is nothing that a repository can supply. */
export function serviceFolder({ project, home }: Places): string {
  const candidates = [join(tmpdir(), USER_FOLDER), join(home, '.cache', USER_FOLDER)];
  const folder = candidates.find(isUsable);
  if (!folder) {
    const cause = `neither ${candidates.join(' nor ')} is a private folder that can be written.`;
    throw new Error(withRemedy(cause, 'delete one of them, or choose another temporary folder.'));
  }
  // Node on Windows can abort at the first change in a folder that it watches by an 8.3 name, as TEMP often is.
  return join(realpathSync.native(folder), shortHash(`${PROTOCOL_VERSION} ${realpathSync.native(project)}`));
}

/** Holds the service's process id. Its time is the service's heartbeat. */
export const pidFile = (folder: string): string => join(folder, 'pid');

/** Holds `<time>-<pid>.ask` until a request is answered, so that it outlives a killed service, and then `.reply`. */
export const inboxFolder = (folder: string): string => join(folder, 'inbox');

/** Holds the commands that a hook has run in the project. */
export const hookCommandsFile = (folder: string): string => join(folder, 'commands');
