import { PAUSED_CONDITION } from '../behaviour/matching';
import type { Host } from '../host';
import { words } from '../model';
import { claudeAnswers } from './answers';
import { claudeEvents } from './events';
import { claudeFiles } from './files';
import { claudeHandlers } from './handlers';
import { claudeMatching } from './matching';
import { TOOL_ALIASES } from './names';
import { claudePastCalls } from './past-calls';
import { claudeRecords } from './records';
import { claudeRunning } from './running';
import { claudeSample } from './samples';

const TOOL_EVENTS = claudeEvents.filter((event) => event.matcher?.field === 'tool_name').map((event) => event.name);

export const claude: Host = {
  id: 'claude',
  name: 'Claude Code',
  program: { name: 'claude', package: '@anthropic-ai/claude-code' },
  alwaysOffered: true,
  pausing: {
    field: 'if',
    never: PAUSED_CONDITION,
    allOff: 'disableAllHooks',
    sideEffect: 'This also turns off a custom status line.',
  },
  porting: { mcp: { prefix: 'mcp__', separator: '__' }, failClosed: { field: 'onFailure', value: 'block' } },
  version: '2.1.358',
  history: {
    oldestSupported: '2.1.77',
    skipsUnknownEvents: '2.1.101',
    skipsMalformedEntries: '2.1.122',
    commaMatchers: '2.1.191',
    denialOutranksAsk: '2.1.101',
    commonInputSince: { effort: '2.1.133', prompt_id: '2.1.196' },
    commonAnswerSince: { systemMessage: '1.0.64', terminalSequence: '2.1.141' },
  },
  events: claudeEvents,
  handlers: claudeHandlers,
  commonInputFields: words(`hook_event_name session_id transcript_path cwd prompt_id permission_mode agent_id
    agent_type effort model context_window`),
  commonAnswerFields: Object.keys(claudeAnswers.topLevel),
  files: claudeFiles,
  matching: claudeMatching,
  answers: claudeAnswers,
  running: claudeRunning,
  sample: claudeSample,
  records: claudeRecords,
  pastCalls: claudePastCalls,
  exits: {
    success: 'The action goes on, unless the JSON on stdout says otherwise. Nobody sees stderr.',
    failure: 'The action goes on and the user sees an error, unless onFailure is "block". JSON on stdout still counts.',
  },
  tools: words(`Bash Edit Write Read Glob Grep Agent WebFetch WebSearch NotebookEdit Skill PowerShell Artifact
    AskUserQuestion ClaudeDesign CronCreate CronDelete CronList EndConversation EnterPlanMode EnterWorktree
    ExitPlanMode ExitWorktree ListAgents ListMcpResourcesTool LSP Monitor OfferChromeSetup Projects propose_skills
    PushNotification ReadMcpResourceDirTool ReadMcpResourceTool ReadNotifications RemoteTrigger ReportFindings
    ScheduleWakeup SendFeedback SendMessage SendUserFile SendUserMessage SetGoal ShareOnboardingGuide
    ShowOnboardingRolePicker SubagentHandback TaskCreate TaskGet TaskList TaskStop TaskUpdate TodoWrite ToolSearch
    WaitForMcpServers Workflow`),
  toolAliases: TOOL_ALIASES,
  absentTools: { MultiEdit: 'Edit', SlashCommand: 'Skill', TeamCreate: 'Agent', Update: 'Edit' },
  variables: [
    {
      name: 'CLAUDE_PROJECT_DIR',
      since: '1.0.58',
      isProject: true,
      description: 'The folder where the session started.',
      placeholder: true,
    },
    { name: 'CLAUDE_PLUGIN_ROOT', description: "The plugin's own folder.", pluginOnly: true, placeholder: true },
    {
      name: 'CLAUDE_PLUGIN_DATA',
      since: '2.1.78',
      description: "A folder for the plugin's data that outlives updates.",
      pluginOnly: true,
      placeholder: true,
    },
    {
      name: 'CLAUDE_ENV_FILE',
      description: 'A file for export lines that later Bash calls inherit.',
      events: ['Setup', 'SessionStart', 'CwdChanged', 'FileChanged'],
    },
    { name: 'CLAUDE_EFFORT', since: '2.1.133', description: 'The effort level of the turn.', events: TOOL_EVENTS },
    { name: 'CLAUDE_CODE_SESSION_ID', description: 'The id of the session.' },
    { name: 'CLAUDE_CODE_ENTRYPOINT', description: 'How Claude Code was started.' },
    { name: 'CLAUDE_CODE_CHILD_SESSION', description: 'Always 1, in the main thread too.' },
    { name: 'CLAUDE_PID', description: 'The process id of Claude Code.' },
    { name: 'CLAUDECODE', description: 'Always 1.' },
  ],
};
