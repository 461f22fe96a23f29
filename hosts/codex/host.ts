import type { Host } from '../host';
import { BOOLEAN, MCP_TOOL_FIELDS, pluginVariable, STRING, words, type HandlerField, type Shape } from '../model';
import { codexAnswers } from './answers';
import { codexEvents } from './events';
import { codexFiles } from './files';
import { codexMatching } from './matching';
import { codexRunning } from './running';
import { codexPastCalls } from './past-calls';
import { codexSample } from './samples';
import { codexTrust } from './trust';

const COUNT: Shape = { type: 'number', integer: true, min: 0 };

const COMMON: readonly HandlerField[] = [
  {
    name: 'additionalContextLimit',
    tolerates: 'null',
    shape: COUNT,
    description: 'How much added context reaches the model uncut.',
  },
  { name: 'timeout', tolerates: 'null', shape: COUNT, description: 'Whole seconds until the hook is cancelled.' },
  { name: 'statusMessage', tolerates: 'null', shape: STRING, description: 'What Codex shows while the hook runs.' },
  {
    name: 'onFailure',
    tolerates: 'null',
    shape: { type: 'string', values: ['continue', 'block'] },
    description: 'Whether a crash or a timeout blocks the action.',
  },
];

const stopCaveat = (event: string): string =>
  `On ${event}, Codex counts plain stdout as a failure, and does not limit how often a hook blocks.`;

export const codex: Host = {
  id: 'codex',
  name: 'Codex',
  program: { name: 'codex', package: '@openai/codex' },
  alwaysOffered: true,
  afterInstall: `${codexTrust.step} Trust the project first, and start a new session afterwards.`,
  trust: codexTrust,
  howToSwitchOff: `Turn it off in Codex's ${codexTrust.screen}.`,
  porting: {
    mcp: { prefix: 'mcp__', separator: '__' },
    tools: [{ name: 'collaborationspawn_agent', kind: 'agent' }],
    failClosed: { field: 'onFailure', value: 'block', notAsync: true },
    caveats: { stop: stopCaveat('Stop'), 'subagent-stop': stopCaveat('SubagentStop') },
  },
  version: '0.177.3',
  events: codexEvents,
  handlers: [
    {
      type: 'command',
      description: "Runs a command in the account's shell, with the payload on stdin.",
      defaultTimeout: 600,
      fields: [
        { name: 'command', shape: STRING, required: true, description: 'A shell command.' },
        {
          name: 'commandWindows',
          tolerates: 'null',
          shape: STRING,
          description: 'The command to run on Windows instead.',
        },
        {
          name: 'command_windows',
          tolerates: 'null',
          shape: STRING,
          description: 'Another spelling of commandWindows.',
        },
        {
          name: 'async',
          shape: BOOLEAN,
          description: 'Run in the background. The hook then cannot block.',
        },
        ...COMMON,
      ],
    },
    {
      type: 'mcp_tool',
      description: 'Calls a tool of a connected MCP server.',
      defaultTimeout: 600,
      fields: [...MCP_TOOL_FIELDS, ...COMMON],
    },
  ],
  commonInputFields: words(
    'hook_event_name session_id transcript_path cwd model permission_mode turn_id agent_id agent_type',
  ),
  commonAnswerFields: Object.keys(codexAnswers.topLevel),
  files: codexFiles,
  matching: codexMatching,
  answers: codexAnswers,
  running: codexRunning,
  sample: codexSample,
  pastCalls: codexPastCalls,
  exits: {
    success: 'The action goes on, unless the JSON on stdout says otherwise. An unknown key makes the hook fail.',
    failure: 'The hook counts as failed and the action goes on, unless onFailure is "block".',
  },
  tools: ['Bash', 'apply_patch', 'view_image', 'collaborationspawn_agent'],
  toolAliases: { Edit: 'apply_patch', Write: 'apply_patch' },
  absentTools: {
    exec_command: 'Bash',
    shell: 'Bash',
    MultiEdit: 'apply_patch',
    NotebookEdit: 'apply_patch',
    Read: 'Bash',
    Glob: 'Bash',
    Grep: 'Bash',
    WebFetch: undefined,
  },
  variables: [
    pluginVariable('PLUGIN_ROOT', "The plugin's own folder."),
    pluginVariable('PLUGIN_DATA', "A folder for the plugin's data."),
    pluginVariable('CLAUDE_PLUGIN_ROOT', 'The same as PLUGIN_ROOT.'),
    pluginVariable('CLAUDE_PLUGIN_DATA', 'The same as PLUGIN_DATA.'),
  ],
};
