// Gemini CLI's names for moments and tools.
import type { Wire } from '../wire';

export const EVENTS: Wire['events'] = {
  'session-start': 'SessionStart',
  prompt: 'BeforeAgent',
  'before-model': 'BeforeModel',
  'tool-selection': 'BeforeToolSelection',
  'after-model': 'AfterModel',
  'before-tool': 'BeforeTool',
  'after-tool': 'AfterTool',
  stop: 'AfterAgent',
  'before-compaction': 'PreCompress',
  notification: 'Notification',
  'session-end': 'SessionEnd',
};

export const TOOLS: Wire['tools'] = [
  { name: 'run_shell_command', kind: 'shell', configNames: ['Bash', 'PowerShell'] },
  { name: 'read_file', kind: 'read', configNames: ['Read'] },
  { name: 'read_many_files', kind: 'read', niche: true, configNames: ['Read'] },
  { name: 'write_file', kind: 'edit', configNames: ['Write'] },
  { name: 'replace', kind: 'edit', configNames: ['Edit'] },
  { name: 'glob', kind: 'find', configNames: ['Glob'] },
  { name: 'list_directory', kind: 'find', niche: true },
  { name: 'grep_search', kind: 'search', configNames: ['Grep'] },
  { name: 'web_fetch', kind: 'web-fetch', configNames: ['WebFetch'] },
  { name: 'google_web_search', kind: 'web-search', configNames: ['WebSearch'] },
  { name: 'invoke_agent', kind: 'agent', configNames: ['Agent'] },
  { name: 'activate_skill', kind: 'skill', configNames: ['Skill'] },
  { name: 'exit_plan_mode', kind: 'plan-approval' },
];

export const MCP_PREFIX = 'mcp_';
