// Claude Code's names for moments and tools.
import type { Wire } from '../wire';

export const EVENTS: Wire['events'] = {
  setup: 'Setup',
  'session-start': 'SessionStart',
  'instructions-loaded': 'InstructionsLoaded',
  prompt: 'UserPromptSubmit',
  'typed-command': 'UserPromptExpansion',
  'skill-shell-command': 'PreSkillShellCommand',
  'message-display': 'MessageDisplay',
  'before-tool': 'PreToolUse',
  'permission-request': 'PermissionRequest',
  'permission-denied': 'PermissionDenied',
  elicitation: 'Elicitation',
  'elicitation-result': 'ElicitationResult',
  'after-tool': 'PostToolUse',
  'tool-failure': 'PostToolUseFailure',
  'after-tool-batch': 'PostToolBatch',
  'subagent-start': 'SubagentStart',
  'task-created': 'TaskCreated',
  'task-completed': 'TaskCompleted',
  'subagent-stop': 'SubagentStop',
  'teammate-idle': 'TeammateIdle',
  stop: 'Stop',
  'turn-failure': 'StopFailure',
  interrupt: 'Interrupt',
  'before-compaction': 'PreCompact',
  'after-compaction': 'PostCompact',
  notification: 'Notification',
  'before-model-switch': 'PreModelSwitch',
  'after-model-switch': 'PostModelSwitch',
  'config-change': 'ConfigChange',
  'folder-change': 'CwdChanged',
  'folder-added': 'DirectoryAdded',
  'session-end': 'SessionEnd',
};

export const TOOLS: Wire['tools'] = [
  { name: 'Bash', kind: 'shell' },
  { name: 'PowerShell', kind: 'powershell' },
  { name: 'Monitor', kind: 'monitor' },
  { name: 'Read', kind: 'read' },
  { name: 'Edit', kind: 'edit' },
  { name: 'Write', kind: 'edit' },
  { name: 'MultiEdit', kind: 'edit' },
  { name: 'NotebookEdit', kind: 'edit', niche: true },
  { name: 'Glob', kind: 'find' },
  { name: 'Grep', kind: 'search' },
  { name: 'WebFetch', kind: 'web-fetch' },
  { name: 'WebSearch', kind: 'web-search' },
  { name: 'Agent', kind: 'agent' },
  { name: 'Task', kind: 'agent' },
  { name: 'Skill', kind: 'skill' },
  { name: 'SlashCommand', kind: 'skill' },
  { name: 'ExitPlanMode', kind: 'plan-approval' },
];

/** Earlier names, each with the tool's present one. */
export const TOOL_ALIASES: Readonly<Record<string, string>> = {
  Task: 'Agent',
  KillShell: 'TaskStop',
  KillBash: 'TaskStop',
  ListPeers: 'ListAgents',
  Brief: 'SendUserMessage',
  ProposeGoal: 'SetGoal',
  ListMcpResources: 'ListMcpResourcesTool',
  ReadMcpResource: 'ReadMcpResourceTool',
  ReadMcpResourceDir: 'ReadMcpResourceDirTool',
};

export const presentName = (tool: string): string => (Object.hasOwn(TOOL_ALIASES, tool) && TOOL_ALIASES[tool]) || tool;
