import { homedir } from 'node:os';
import { join } from 'node:path';
import { absolutePath, upperDrive } from '../base/paths';

/** The one list of hosts. Each has the folder `hosts/<id>/`, and logs and registrations store its id. */
export const HOST_IDS = ['claude', 'codex', 'copilot', 'gemini', 'cursor'] as const;
export type HostId = (typeof HOST_IDS)[number];

/** The host that is meant where none is named. */
export const [DEFAULT_HOST] = HOST_IDS;

/** In order of precedence. */
export const INSTALL_SCOPES = ['local', 'project', 'user'] as const;
export type InstallScope = (typeof INSTALL_SCOPES)[number];

export const PROJECT_CONFIG = '.claude/hookwright.json';
export const RUNTIME_ENTRY = 'hookwright.cjs';

/** The folders that every path of ours starts from. */
export interface Places {
  project: string;
  home: string;
  /** Holds the user's config and runtime, whichever host they serve. */
  claudeHome: string;
  /** The environment's `*_HOME` variables, by which hosts let the user move their folders. */
  homeVariables: Record<string, string>;
  /** Stands in for the hosts' folders of managed settings. */
  managedOverride?: string;
  /** The PATH, on which the hosts' programs are looked for. */
  searchPath?: string;
  /** A host that the user has asked about by name, which counts as in use. */
  askedHost?: HostId;
}

export function placesOf(project: string, env: NodeJS.ProcessEnv): Places {
  const home = upperDrive((process.platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir());
  return {
    project: upperDrive(project),
    home,
    claudeHome: absolutePath(env.CLAUDE_CONFIG_DIR || join(home, '.claude')),
    homeVariables: Object.fromEntries(
      Object.keys(env).flatMap((name) =>
        name.endsWith('_HOME') && env[name] ? [[name, absolutePath(env[name])]] : [],
      ),
    ),
    managedOverride: env.HOOKWRIGHT_MANAGED_DIR || undefined,
    searchPath: env.PATH ?? env.Path,
  };
}

export const stateFolder = (places: Places): string => join(places.project, '.claude', 'state');
export const projectConfigFile = (places: Places): string => join(places.project, PROJECT_CONFIG);
export const userConfigFile = (places: Places): string => join(places.claudeHome, 'hookwright.json');

/** Records that no repository can supply, such as approvals. Unlike the runtime's folder, it outlives an uninstall. */
export const userDataFolder = (places: Places): string => join(places.claudeHome, 'hookwright-data');

export function runtimeFolder(places: Places, scope: InstallScope): string {
  return scope === 'project'
    ? join(places.project, '.claude', 'hooks', 'hookwright')
    : join(places.claudeHome, 'hookwright');
}
