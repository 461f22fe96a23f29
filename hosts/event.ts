// What the runtime's features know of a session, in words that belong to no host.
import type { Wire } from './wire';

const TOOL_MOMENTS = ['before-tool', 'permission-request', 'after-tool', 'tool-failure'] as const;

/** A point in a session. Each wire says which of its host's events mark which. */
export type Moment =
  | (typeof TOOL_MOMENTS)[number]
  | 'setup'
  | 'session-start'
  | 'instructions-loaded'
  | 'prompt'
  | 'typed-command'
  | 'skill-shell-command'
  | 'before-model'
  | 'tool-selection'
  | 'after-model'
  | 'after-thought'
  | 'after-reply'
  | 'message-display'
  | 'permission-denied'
  | 'elicitation'
  | 'elicitation-result'
  | 'after-tool-batch'
  | 'subagent-start'
  | 'task-created'
  | 'task-completed'
  | 'subagent-stop'
  | 'teammate-idle'
  | 'stop'
  | 'turn-failure'
  | 'interrupt'
  | 'before-compaction'
  | 'after-compaction'
  | 'notification'
  | 'before-model-switch'
  | 'after-model-switch'
  | 'config-change'
  | 'folder-change'
  | 'folder-added'
  | 'session-end';

export const isToolMoment = (moment: Moment | undefined): boolean => TOOL_MOMENTS.some((one) => one === moment);

/** `monitor` runs a command and does not wait for it. `find` looks for files by name, and `search` looks inside them. */
export type ToolKind =
  | 'shell'
  | 'powershell'
  | 'monitor'
  | 'read'
  | 'edit'
  | 'find'
  | 'search'
  | 'web-fetch'
  | 'web-search'
  | 'agent'
  | 'skill'
  | 'plan-approval'
  | 'mcp';

/** Tools that run a command line and wait for it. */
export const SHELL_TOOLS = ['shell', 'powershell'] as const;

export interface FileRead {
  /** As the agent gave it. */
  path: string;
  glob?: boolean;
}

export interface FileEdit {
  /** Absolute, with `..` resolved and links left alone. */
  path: string;
  change: 'write' | 'delete';
  /** The file's earlier text, where the host gives it. */
  before?: string;
  /** The tool wrote the whole file, not a part of it. */
  whole?: boolean;
}

/** How a call ended, as far as the host reveals it. */
export interface ToolResult {
  output: string;
  /** Where the host has put the whole of an output that it cut. */
  fullOutput?: { file: string; bytes: number };
  exitCode?: number;
  interrupted?: boolean;
  /** The command or subagent goes on after the call has returned. */
  background?: boolean;
  agentId?: string;
  ms?: number;
}

export interface ToolCall {
  /** The host's own name for the tool. */
  name: string;
  kind: ToolKind | undefined;
  id: string | undefined;
  command?: string;
  /** PowerShell reads the command. */
  powershell?: boolean;
  /** The file that the call names, whatever it does with it. */
  file?: string;
  reads: FileRead[];
  edits: FileEdit[];
  /** What a web tool sends: an address or a query. */
  request?: string;
  /** What an `agent` tool starts. Only a teammate has a name. */
  subagent?: { type: string; prompt: string; description: string; name?: string };
  /** What a `skill` tool is asked to run, such as `/review src`. */
  invocations?: string[];
  result?: ToolResult;
}

export interface HookEvent {
  wire: Wire;
  /** The host's own name for the event. */
  name: string;
  moment: Moment | undefined;
  sessionId: string;
  turnId?: string;
  cwd: string;
  transcript?: string;
  /** Set inside a subagent or teammate, and when one starts or stops. The host starts an `internal` one for itself. */
  agent?: { id: string; type: string; internal?: boolean };
  tool?: ToolCall;
  /** A machine turn is one that no person typed, such as a finished background task. */
  prompt?: { text: string; machine: boolean };
  /** At `typed-command`: its name and arguments. */
  typedCommand?: string;
  /** At `stop` and `subagent-stop`. `continued`: a hook has already blocked this stop. */
  stop?: { continued: boolean; lastMessage: string; backgroundTasks: number };
  /** At a `notification` that the agent waits for the user. */
  waiting?: { message?: string };
  /** At `config-change`. */
  changedFile?: string;
  /** Why an event that concerns no tool came about, such as how the session started. */
  cause?: string;
  /** For the wire and the log. Features don't read it. */
  payload: Record<string, unknown>;
}

export interface Subscription {
  moment: Moment;
  /** With neither this nor `toolNames`: every tool. */
  tools?: readonly ToolKind[];
  /** Tools that the user's config names. */
  toolNames?: readonly string[];
  /**
   * `answer` (the default): the agent waits. `observe`: on a tool event the agent need not wait, and the outcome may
   * be lost. `wake`: runs in the background, and may start a new turn.
   */
  mode?: 'answer' | 'observe' | 'wake';
  /** Seconds after which the host may end the run, when the usual minute is too short. */
  timeout?: number;
  /** Acted on when it arrives, but never registered: older releases of the host drop a file that names the event. */
  unregistered?: true;
  /** Wanted only for the record, so not registered on a host whose transcript holds the same. */
  orTranscript?: true;
}

/** What a feature wants to happen. A wire turns it into what its host understands. */
export interface Outcome {
  /** For the model. At a stop it makes the agent go on. */
  context?: string;
  /** For the user. */
  message?: string;
  /** Before a tool: let the user decide, for this reason. */
  ask?: string;
  /** Before a tool: refuse the call, for this reason. */
  deny?: string;
  /** Other moments: block, for this reason. */
  block?: string;
  /** After a tool: its output as the model should see it. */
  output?: string;
  /** A `wake` subscription: start a turn with this text. */
  wake?: string;
  /** For the log, which never holds the texts above. Keep file contents and prompts out of it. */
  log?: { decision?: string; rule?: string; detail?: string; metrics?: Record<string, number> };
}
