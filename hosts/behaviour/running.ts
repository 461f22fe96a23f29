// How a host chooses and starts hooks, for `explain` and `run` to do the same.
import { UserError } from '../../base/errors';
import { programsOnPath } from '../../base/programs';
import type { JsonObject } from '../answer/stdout';
import type { Verdict } from '../answer/verdict';
import type { Source } from '../files/manifest';

type Shell = [file: string, ...flags: string[]];

/** What the values of a host's variables are made of. */
interface HookContext {
  /** The folder where the session started. */
  startedIn: string;
  payload: JsonObject;
  /** Of the plugin or skill that the hook belongs to. */
  root: string | undefined;
  dataFolder: string;
  /** The folder of the hook's file. */
  folder: string;
  /** A folder for files that only a live session has. */
  scratch: string;
}

/** Identical handlers run once. */
export interface Twins {
  /** Whose settings count. */
  keep: 'first' | 'last';
  /** What they have in common. `owner` is the plugin or skill, and empty in a settings file. */
  key(handler: { owner: string; target: string; args?: string[]; condition?: string; fields: JsonObject }): unknown;
}

/** How the hooks of an event run one after another. */
export interface Sequence {
  /** Whether a hook in a group with these fields makes all of them do so. */
  applies(group: JsonObject): boolean;
  /** The payload for the next hook. Undefined when the rest are not started. */
  next(payload: JsonObject, verdict: Verdict): JsonObject | undefined;
}

/** For a host whose events have several spellings, each with a form of payload. */
interface Spellings {
  /** The event that a payload without `hook_event_name` announces. */
  eventIn(payload: JsonObject): string | undefined;
  /** A payload of any form as the hooks under this spelling get it. */
  payloadFor(event: string, payload: JsonObject): JsonObject;
}

export interface Running {
  /** Whether a payload has marks that only this host leaves. */
  marks(payload: JsonObject): boolean;
  /** Where a session started, given a payload from `cwd`, which is inside the project. */
  startFolder(payload: JsonObject, cwd: string, project: string): string;
  /** The project's hook file, if the host reads it only in the folder where it starts. */
  readOnlyAtStart?: string;
  spellings?: Spellings;
  twins?: Twins;
  /** Absent: the hooks of an event always run in parallel. */
  sequence?: Sequence;
  /** Why the host would not start a command that it has loaded and matched. */
  refusal?(hook: { command: string; args?: string[]; inSettings: boolean }, startedIn: string): string | undefined;

  /** Commands go to /bin/sh, and on Windows to Git Bash. Otherwise the shell may be bash or PowerShell. */
  usesSh?: boolean;
  shell(fields: JsonObject, env: NodeJS.ProcessEnv): Shell;
  /** What the host makes of a command that it gives to PowerShell, where it changes it. */
  forPowerShell?(command: string): string;
  /** The command that a handler runs here, where that is not its `command`. */
  command?(fields: JsonObject): string | undefined;
  /** The command once the host has put in its `values` and its own environment, where it does more than fill placeholders. */
  expand?(command: string, values: Record<string, string>, env: NodeJS.ProcessEnv): string;
  /** The handler's field that holds variables of its own. */
  envField?: string;
  /** Where a handler starts, from the usual folder, if its fields or its plugin's folder settle that. */
  ownFolder?(fields: JsonObject, pluginRoot: string | undefined): string | undefined;
  /** The script to which it gives the execute bit before it starts a shell command. */
  makesExecutable?(command: string): string | undefined;
  /** What reads a command on Windows, unless the handler says otherwise. */
  windowsShell: 'bash' | 'powershell';
  /** What a hook's stdin, stdout and stderr are. Linux cannot open a socket by a name such as `/dev/stdin`. */
  streams: 'sockets' | 'pipes';
  /** How a session without a terminal is started, and the options under which it may run no hooks. */
  headless?: {
    program: string;
    /** The last part of its npm name, where that differs. */ package?: string;
    starts: readonly string[];
    withoutHooks: readonly string[];
  };
  /** The folder in which a file's hooks always start, if there is one. */
  fixedFolder?(source: Source): string | undefined;
  /** Hooks follow the session's `cd`. Otherwise they stay where it started. */
  followsCd?: boolean;
  /** Hooks get the `env` of the host's settings. */
  takesSettingsEnv?: boolean;
  /** Values for the host's `variables`. */
  variables(context: HookContext): Record<string, string | undefined>;
}

export function refuseToRun(name: string): never {
  throw new UserError(
    `Hookwright knows ${name} only from its docs, so it runs no hook by ${name}'s rules. "hookwright explain" says which hooks would fire.`,
  );
}

export const ON_WINDOWS = process.platform === 'win32';

export const isPowerShell = (shell: Shell): boolean => shell.at(-1) === '-Command';

export function powerShell(env: NodeJS.ProcessEnv, ...flags: string[]): Shell {
  const program = programsOnPath('pwsh', env)[0] ?? (ON_WINDOWS ? 'powershell.exe' : 'pwsh');
  return [program, '-NoProfile', '-NonInteractive', ...flags, '-Command'];
}
