// What hooks and the editor ask a project's check service, and where they find it.
import { lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Cause, Severity } from './findings';
import type { Places } from './places';

export const SERVICE_BUNDLE = 'check-service.cjs';
const PROTOCOL_VERSION = 1;

export interface CheckCommand {
  name: string;
  command: string[];
  files: string[];
  pattern?: string;
}

export interface CheckServer {
  name: string;
  command: string[];
  files: string[];
  /** Names of the files that mark the folder to start it in. */
  roots?: string[];
  languageId?: string;
  settings?: Record<string, unknown>;
  initializationOptions?: Record<string, unknown>;
}

export const PYTHON_PRESETS = ['faults', 'opinionated'] as const;
export type PythonPreset = (typeof PYTHON_PRESETS)[number];

export interface CheckOptions {
  feedback: 'context' | 'block';
  severities: Severity[];
  include: string[];
  exclude: string[];
  disable: string[];
  pythonPreset: PythonPreset;
  commands: CheckCommand[];
  servers: CheckServer[];
  environment: string[];
  maxFindings: number;
  budgetMs: number;
  warm: boolean;
  idleSeconds: number;
}

export type Actor = Omit<Cause, 'file' | 'time'>;

/** A command that may put committed files in place, and whether it may also stage or commit its own. */
export type CheckoutKind = 'only' | 'and-stages';

export type CheckTask =
  | { kind: 'prompt'; actor: Actor; startsTurn: boolean }
  /** `before` is the file's earlier text where the host gives it. */
  | { kind: 'edit'; actor: Actor; files: { path: string; before?: string }[] }
  /** `since` is the earliest time at which the command can have written. `lingers`: it may write after its call. */
  | { kind: 'shell'; actor: Actor; cwd: string; since: number; lingers: boolean; checksOut?: CheckoutKind }
  | { kind: 'stop'; actor: Actor; continued: boolean }
  /** From the editor: verify the open findings. `saved` are the files that a person has just written. */
  | { kind: 'recheck'; saved: string[] };

export interface CheckRequest {
  places: Places;
  trusted: boolean;
  env: NodeJS.ProcessEnv;
  options: CheckOptions;
  task: CheckTask;
}

export interface CheckReply {
  /** For the agent. */
  findings?: string;
  skipped?: string;
  metrics: { findingsTold: number; findingsOpen: number };
  /** The time budget ran out first. */
  late: boolean;
}

const ALLOWED_VARIABLES = new RegExp(
  `^(${[
    'PATH|HOME|USER|LOGNAME|LANG|LC_(ALL|CTYPE)|TMPDIR|TE?MP|XDG_\\w+_HOME|(ASDF|MISE)_DATA_DIR',
    'SYSTEMROOT|COMSPEC|PATHEXT|USERPROFILE|(LOCAL)?APPDATA|PROGRAMFILES(\\(X86\\))?|PROGRAMDATA',
    'VIRTUAL_ENV|CONDA_PREFIX|(PYTHON|MYPY)PATH|PYENV_(ROOT|VERSION)|DJANGO_SETTINGS_MODULE',
    'NODE_PATH|VOLTA_HOME|ESLINT_USE_FLAT_CONFIG|DENO_DIR',
    'GO(PATH|ROOT|BIN|CACHE|MODCACHE|FLAGS|WORK|ENV|OS|ARCH|TOOLCHAIN|EXPERIMENT)|CGO_(ENABLED|\\w+FLAGS)',
    'CARGO_(HOME|BUILD_TARGET)|RUSTUP_(HOME|TOOLCHAIN)|RUST(C|C_WRAPPER|FLAGS)',
    'CC|CXX|(C|CXX|CPP|LD)FLAGS|PKG_CONFIG_PATH|SDKROOT|DEVELOPER_DIR|(DY)?LD_LIBRARY_PATH',
    'SHELLCHECK_OPTS|JAVA_HOME|DOTNET_ROOT|GEM_(HOME|PATH)',
    'CHECK_(RUFF|PYRIGHT)|CLAUDE_SKIP_PYTHON_VALIDATION',
  ].join('|')})$`,
  'i',
);

/** A hook inherits the agent's API key, which neither the service nor a checker may see. */
export function serviceEnvironment(env: NodeJS.ProcessEnv, { environment }: CheckOptions): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => ALLOWED_VARIABLES.test(name) || environment.includes(name)),
  );
}

/** The options that say what to run, as `hookCommandsFile` holds them. */
export const configuredPrograms = ({ commands, servers, environment }: CheckOptions): string =>
  JSON.stringify([...commands, ...servers, ...environment]);

/** FNV-1a, because loading node:crypto would slow every hook. */
function shortHash(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** A socket's path may be about 100 bytes long. */
const MAX_TEMPORARY_FOLDER_BYTES = 60;

/** The start of the names of a project's socket and snapshot, in a folder that only this user can enter. */
export function servicePath(project: string): string {
  const user = process.getuid?.();
  const fits = user === undefined || Buffer.byteLength(tmpdir()) <= MAX_TEMPORARY_FOLDER_BYTES;
  const folder = join(fits ? tmpdir() : '/tmp', `hookwright-${user ?? 'checks'}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (user !== undefined && (!stats.isDirectory() || stats.uid !== user || stats.mode & 0o077)) {
    throw new Error(`${folder} is not private to this user. Remove it`);
  }
  return join(folder, shortHash(`${PROTOCOL_VERSION} ${realpathSync.native(project)}`));
}

/** Holds the commands that a hook has run in a project. Unlike its state, this is nothing that a repository can supply. */
export const hookCommandsFile = (project: string): string => `${servicePath(project)}.commands`;

export function serviceAddress(project: string): string {
  const path = servicePath(project);
  if (process.platform !== 'win32') return `${path}.sock`;
  // Pipes share one namespace, so the name includes what other users cannot see.
  const { ino, birthtimeMs } = lstatSync(join(path, '..'));
  return `\\\\.\\pipe\\hookwright-${shortHash(`${path} ${ino} ${birthtimeMs}`)}`;
}

/** How long a request may take. The end of a turn is the last chance to report, so it gets most of a hook's minute. */
export function budgetOf({ task, options }: CheckRequest): number {
  return task.kind === 'stop' || task.kind === 'recheck' ? 45_000 : options.budgetMs;
}

const GRACE_MS = 5000;

/** After this long without a reply, the service counts as hung. */
export const patienceFor = (request: CheckRequest): number => budgetOf(request) + GRACE_MS;
export const NO_ANSWER = 'The check service did not answer, so the checks were skipped';

/** Holds `pid`, and `<id>.ask` and `<id>.reply` for each request that comes by file. */
export const inboxFolder = (project: string): string => `${servicePath(project)}.inbox`;
