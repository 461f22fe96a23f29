// Copilot takes each event in its own spelling and in Claude Code's, and the spelling decides what its tools are called.
import type { Wire, WireTool } from '../wire';

/** In Claude Code's spelling, which VS Code's Local agent shares. */
export const EVENTS: Wire['events'] = {
  'session-start': 'SessionStart',
  prompt: 'UserPromptSubmit',
  'before-tool': 'PreToolUse',
  'permission-request': 'PermissionRequest',
  'after-tool': 'PostToolUse',
  'tool-failure': 'PostToolUseFailure',
  'subagent-start': 'SubagentStart',
  'subagent-stop': 'SubagentStop',
  stop: 'Stop',
  'before-compaction': 'PreCompact',
  notification: 'Notification',
  'session-end': 'SessionEnd',
};

/** What those events call each tool. Any other keeps its own name. */
export const BORROWED_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    bash: 'Bash',
    powershell: 'Bash',
    view: 'Read',
    create: 'Write',
    edit: 'Edit',
    apply_patch: 'Edit',
    str_replace_editor: 'Edit',
    grep: 'Grep',
    rg: 'Grep',
    glob: 'Glob',
    web_fetch: 'WebFetch',
    web_search: 'WebSearch',
    task: 'Agent',
    ask_user: 'AskUserQuestion',
    update_todo: 'TodoWrite',
  }),
);

export const borrowedName = (tool: string): string => BORROWED_NAMES.get(tool) ?? tool;

export const ownName = (tool: string): string => [...BORROWED_NAMES].find(([, name]) => name === tool)?.[0] ?? tool;

export const TOOLS: readonly WireTool[] = [
  { name: 'Bash', kind: 'shell' },
  { name: 'Read', kind: 'read' },
  { name: 'Edit', kind: 'edit' },
  { name: 'Write', kind: 'edit' },
  { name: 'Glob', kind: 'find' },
  { name: 'Grep', kind: 'search' },
  { name: 'WebFetch', kind: 'web-fetch' },
  { name: 'WebSearch', kind: 'web-search' },
  { name: 'Agent', kind: 'agent' },
  { name: 'skill', kind: 'skill' },
];

/** The tools of VS Code's Local agent, each with the one of `TOOLS` that does the same. */
export const LOCAL_TOOLS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    run_in_terminal: 'Bash',
    runTerminalCommand: 'Bash',
    read_file: 'Read',
    readFile: 'Read',
    create_file: 'Write',
    createFile: 'Write',
    editFiles: 'Edit',
    apply_patch: 'Edit',
    insert_edit_into_file: 'Edit',
    replace_string_in_file: 'Edit',
    multi_replace_string_in_file: 'Edit',
    edit_notebook_file: 'Edit',
    file_search: 'Glob',
    grep_search: 'Grep',
    fetch_webpage: 'WebFetch',
    runSubagent: 'Agent',
  }),
);

/** The CLI joins server and tool with a hyphen, which none of its own tools has. The Local agent has a prefix. */
export const isMcpTool = (name: string): boolean => name.includes('-') || name.startsWith('mcp_');
