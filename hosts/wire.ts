// The face of a host that the runtime sees. `Host` is the other one, and stays out of the runtime's bundle.
import { MCP_TOOLS } from '../contract/config-names';
import type { HostId, InstallScope, Places } from '../contract/places';
import type { HookEvent, Moment, Outcome, Subscription, ToolCall, ToolKind } from './event';
import type { Interpreter } from './wiring/launcher';

/** What only some hosts let a hook do. */
export type Ability = 'ask' | 'see-exit-code' | 'replace-output';

/** What the runtime's process gives back. */
export interface Reply {
  json?: object;
  /** Sent on stderr with exit code 2. */
  wake?: string;
}

/** One handler of ours, in the host's own fields and units. The file's layout says whether a group stands around it. */
export interface Entry {
  event: string;
  matcher: string | undefined;
  handler: Readonly<Record<string, unknown>>;
}

/** How a host is told to start the runtime. */
export interface Registration {
  scopes: readonly InstallScope[];
  file(places: Places, scope: InstallScope): string;
  /** The file may have comments. */
  takesComments?: boolean;
  /** In a linked worktree the host reads the main checkout's file, provided that the worktree has the host's folder. */
  readsMainCheckout?: true;
  /** The entries are the same whichever features are on. */
  fixed?: true;
  /** The host reads the commands and agents that features bring. */
  takesCompanions?: true;
  /** The command line, up to the runtime's own arguments. */
  launcher(places: Places, scope: InstallScope, interpreter: Interpreter): string;
  /** In lifecycle order. No event and tool is selected by two entries. `--async` or `FAIL_OPEN` may follow the command. */
  entries(subscriptions: Subscription[], command: string): Entry[];
  /** Whether the matcher of one of these entries selects a tool. */
  selects(matcher: string | undefined, tool: string | undefined): boolean;
}

export interface WireTool {
  name: string;
  kind: ToolKind;
  /** It does one special job, so hooks that mean its kind seldom name it. */
  niche?: true;
  /** What the config file calls it, where that is not its name. */
  configNames?: readonly string[];
}

export interface Wire {
  id: HostId;
  name: string;
  /** The host's event for each moment that it has, in lifecycle order. */
  events: Readonly<Partial<Record<Moment, string>>>;
  tools: readonly WireTool[];
  abilities: readonly Ability[];
  /** The views read each tool call from its transcript, as the call starts and as it ends. */
  transcriptHasCalls?: true;
  /** What differs on this host, in a sentence, by feature. */
  featureNotes: Readonly<Record<string, string>>;
  /** The first release that takes a feature's answer, by feature. What its events need follows from them. */
  featureSince?: Readonly<Record<string, string>>;

  /** The other host whose registration this one runs too, in which scopes, and whether a payload there is its own. */
  guestOf?: {
    host: HostId;
    scopes: readonly InstallScope[];
    recognises(payload: Record<string, unknown>, env: NodeJS.ProcessEnv): boolean;
  };
  /** It starts a hook only when the one before has ended. */
  runsInTurn?: true;
  /** Undefined for anything that is not an event of this host. */
  decode(payload: Record<string, unknown>): Omit<HookEvent, 'wire'> | undefined;
  encode(event: HookEvent, outcome: Outcome): Reply;
  projectFolder(env: NodeJS.ProcessEnv, cwd: string): string;
  /** Absent when the runtime cannot be installed for this host. */
  registration?: Registration;

  /** The host's folder in a project, and the user's. */
  folder: string;
  home(places: Places): string;
  /** What is the host's in a project's `folder`, where that serves other ends too. */
  ownInFolder?: readonly string[];
  /** What decides which hooks run, inside either folder. */
  hookFiles: readonly string[];
  /** Globs of the files that hold its credentials. */
  secretFiles: readonly string[];
  variables: {
    /** Matches those that may hold its credentials. */
    secret: RegExp;
    /** Is 1 while agent teams are on. */
    teams?: string;
    /** Set in a session that another agent started. */
    subagent?: readonly string[];
  };
}

export const supports = ({ events, abilities }: Wire, need: Moment | Ability | undefined): boolean =>
  need === undefined || need in events || abilities.some((ability) => ability === need);

export const momentOf = (events: Wire['events'], name: string): Moment | undefined =>
  (Object.keys(events) as Moment[]).find((moment) => events[moment] === name);

/** The folders of a project that are wholly the host's. */
export const ownFolders = ({ folder, ownInFolder }: Wire): string[] =>
  ownInFolder?.map((name) => `${folder}/${name}`) ?? [folder];

export const shellTool = ({ tools }: Wire): string => tools.find(({ kind }) => kind === 'shell')?.name ?? '';

/** The host's names for the tools of a subscription, with `MCP_TOOLS` for those of MCP servers. Undefined: every tool. */
export function subscribedTools(all: Wire['tools'], { tools, toolNames }: Subscription): string[] | undefined {
  if (!tools && !toolNames) return undefined;
  const known = all.filter(
    ({ kind, configNames }) => tools?.includes(kind) || configNames?.some((name) => toolNames?.includes(name)),
  );
  return [...known.map(({ name }) => name), ...(toolNames ?? []), ...(tools?.includes('mcp') ? [MCP_TOOLS] : [])];
}

export function includesTool(wire: Wire, subscription: Subscription, tool: ToolCall | undefined): boolean {
  const names = subscribedTools(wire.tools, subscription);
  return !tool || !names || names.includes(tool.name) || (tool.kind === 'mcp' && names.includes(MCP_TOOLS));
}
