import { regexMatcher, type Matching } from '../behaviour/matching';
import type { Host } from '../host';
import { isToolEvent, pluginVariable, STRING, STRING_MAP, words, type HostVariable } from '../model';
import { geminiAnswers } from './answers';
import { geminiEvents } from './events';
import { geminiFiles } from './files';
import { MCP_PREFIX, TOOLS } from './names';
import { geminiPastCalls } from './past-calls';
import { geminiRunning, QUOTED_VARIABLES } from './running';
import { geminiSample } from './samples';

const matching: Matching = {
  summary:
    'On BeforeTool and AfterTool a matcher is an unanchored JavaScript regex. On the other events that take one it is a single exact value, so `startup|resume` and `.*` never match.',
  trims: true,
  parse(event, matcher) {
    if (matcher === '*') return { kind: 'all' };
    const onTools = isToolEvent(geminiEvents.find(({ name }) => name === event));
    return onTools ? regexMatcher(() => new RegExp(matcher)) : { kind: 'names', names: [matcher] };
  },
};

const VARIABLES: HostVariable[] = [
  { name: 'GEMINI_PROJECT_DIR', description: 'The folder where the session started.', isProject: true },
  { name: 'GEMINI_CWD', description: 'The same as GEMINI_PROJECT_DIR.', isProject: true },
  { name: 'CLAUDE_PROJECT_DIR', description: 'The same as GEMINI_PROJECT_DIR.', isProject: true },
  { name: 'GEMINI_SESSION_ID', description: 'Identifies the session.' },
  { name: 'GEMINI_PLANS_DIR', description: "The folder of the session's plans." },
  { ...pluginVariable('extensionPath', "The extension's own folder."), isPluginRoot: true },
  pluginVariable('workspacePath', 'The folder where the session started.'),
  pluginVariable('pathSeparator', "The system's separator in paths."),
  pluginVariable('/', 'The same as pathSeparator.'),
];

export const gemini: Host = {
  id: 'gemini',
  name: 'Gemini CLI',
  version: '0.72.0',
  program: { name: 'gemini', package: '@google/gemini-cli' },
  afterInstall:
    "Gemini CLI runs hooks only in a folder that you trust, and reads a project's only when you start it in that very folder. Start a new session.",
  howToSwitchOff: 'Turn it off with /hooks disable in Gemini CLI.',
  porting: {
    mcp: { prefix: MCP_PREFIX, separator: '_' },
    caveats: {
      stop: 'Gemini CLI does not limit how often a hook blocks, and stop_hook_active is false again after any tool call.',
      'before-compaction': 'Gemini CLI fires PreCompress before most requests, whether or not it compresses.',
      'after-tool': "In Gemini CLI the hook runs after failed calls too, and a block replaces the tool's result.",
    },
  },
  events: geminiEvents,
  handlers: [
    {
      type: 'command',
      description: 'Runs a command in bash, or on Windows in PowerShell, with the payload on stdin.',
      defaultTimeout: 60,
      fields: [
        { name: 'command', shape: STRING, required: true, description: 'A shell command.' },
        { name: 'name', shape: STRING, description: 'What Gemini shows, and what hooksConfig.disabled lists.' },
        { name: 'description', shape: STRING, description: 'What the hook is for.' },
        {
          name: 'timeout',
          tolerates: 'any',
          shape: { type: 'number', min: 1 },
          description: 'Milliseconds until the hook is cancelled. The action then goes on.',
        },
        { name: 'env', shape: STRING_MAP, description: 'Variables to add.' },
      ],
    },
  ],
  commonInputFields: words('hook_event_name session_id transcript_path cwd timestamp'),
  commonAnswerFields: Object.keys(geminiAnswers.topLevel),
  files: geminiFiles,
  matching,
  answers: geminiAnswers,
  running: geminiRunning,
  sample: geminiSample,
  pastCalls: geminiPastCalls,
  exits: {
    success:
      'The action goes on, unless JSON says otherwise. The answer is stdout or, if that is empty, stderr, and JSON there counts whatever the exit code.',
    failure: 'Exit 1 is a warning. Any other code refuses as 2 does, if the hook prints a reason.',
  },
  tools: [
    ...TOOLS.map(({ name }) => name),
    ...words(`write_todos ask_user enter_plan_mode update_topic complete_task get_internal_docs read_mcp_resource
      list_mcp_resources list_background_processes read_background_output tracker_create_task tracker_update_task
      tracker_get_task tracker_list_tasks tracker_add_dependency tracker_visualize`),
  ],
  toolAliases: {},
  absentTools: {
    ...Object.fromEntries(
      TOOLS.flatMap(({ name, niche, configNames = [] }) => (niche ? [] : configNames.map((other) => [other, name]))),
    ),
    MultiEdit: 'replace',
    NotebookEdit: 'replace',
    Task: 'invoke_agent',
    Shell: 'run_shell_command',
    edit: 'replace',
    edit_file: 'replace',
    search_file_content: 'grep_search',
  },
  variables: VARIABLES.map((variable) =>
    QUOTED_VARIABLES.includes(variable.name) ? { ...variable, quotedByHost: true } : variable,
  ),
};
