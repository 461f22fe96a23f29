import type { CheckerStatus } from './checker-status';
import type { HostId } from './places';

/** Tools that write files. On Codex a subscription to Edit or Write also receives `apply_patch`. */
export const EDIT_TOOLS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'] as const;

/** Tools that run a command line and wait for it. Claude Code offers PowerShell on Windows. */
export const SHELL_TOOLS = ['Bash', 'PowerShell'] as const;

/** In a subscription's `tools`: every tool of every MCP server. */
export const MCP_TOOLS = 'mcp__*';

export const TOOL_EVENTS: readonly string[] = ['PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure'];

/** Not a host's event: Doctor sends it through the registered command, and the runtime answers with a `ProbeAnswer`. */
export const PROBE_EVENT = 'HookwrightProbe';

export interface ProbeAnswer {
  hookwright: {
    version: string;
    node: string;
    project: string;
    features: string[];
    checkers: CheckerStatus[];
    stateProblem?: string;
  };
}

export interface FileEdit {
  /** Absolute, with `..` resolved and links left alone. */
  path: string;
  change: 'write' | 'delete';
}

export interface ToolCall {
  name: string;
  id: string | undefined;
  input: Record<string, unknown>;
  response: unknown;
  /** The text of a Bash, PowerShell or Monitor call. */
  command: string | undefined;
  /** What a file tool or patch writes or deletes. */
  edits: FileEdit[];
}

/** One host event, in Claude Code's vocabulary whichever host sent it. */
export interface HookEvent {
  host: HostId;
  name: string;
  sessionId: string;
  cwd: string;
  transcript: string | undefined;
  /** Set inside a subagent or teammate, and on SubagentStart and SubagentStop. */
  agent: { id: string; type: string } | undefined;
  tool: ToolCall | undefined;
  /** On UserPromptSubmit. A machine turn is one that no person typed, such as a finished background task. */
  prompt: { text: string; machine: boolean } | undefined;
  /** On Stop and SubagentStop. `continued`: a hook has already blocked this stop. */
  stop: { continued: boolean; lastMessage: string; backgroundTasks: number } | undefined;
  /** What the event's matcher looks at, where that is not a tool: `source`, `trigger`, `error` and so on. */
  cause: string | undefined;
  payload: Record<string, unknown>;
}
