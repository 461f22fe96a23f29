// The config file names tools and events in one way for every host. Each wire knows its tools by these names too.

/** In a list of tool names: every tool of every MCP server. */
export const MCP_TOOLS = 'mcp__*';

const SHELLS = ['Bash', 'PowerShell'];
const EDITORS = ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'];

export const TRACED_TOOLS = [
  ...SHELLS,
  'Read',
  ...EDITORS,
  'Glob',
  'Grep',
  'Agent',
  'Skill',
  'WebFetch',
  'WebSearch',
  MCP_TOOLS,
];
export const WORK_TOOLS = [...SHELLS, ...EDITORS, 'Glob', 'Grep'];
export const TEAM_TOOLS = ['TeamCreate'];

/** What `trace.events` takes, with the moment that each name stands for. A silent hook leaves all of these as they are. */
export const TRACEABLE_EVENTS = {
  Setup: 'setup',
  InstructionsLoaded: 'instructions-loaded',
  UserPromptExpansion: 'typed-command',
  PermissionRequest: 'permission-request',
  PermissionDenied: 'permission-denied',
  PostToolBatch: 'after-tool-batch',
  TaskCreated: 'task-created',
  TaskCompleted: 'task-completed',
  TeammateIdle: 'teammate-idle',
  StopFailure: 'turn-failure',
  Interrupt: 'interrupt',
  Notification: 'notification',
  PreCompact: 'before-compaction',
  PostCompact: 'after-compaction',
  PreModelSwitch: 'before-model-switch',
  PostModelSwitch: 'after-model-switch',
  ConfigChange: 'config-change',
  CwdChanged: 'folder-change',
  DirectoryAdded: 'folder-added',
} as const;
