import type { Host } from '../host';
import { STRING, STRING_MAP, STRINGS, type HandlerField, type Shape } from '../model';
import { copilotAnswers } from './answers';
import { copilotEvents, UNRENAMED_TOOLS } from './events';
import { copilotFiles, folderTrustGap } from './files';
import { copilotMatching } from './matching';
import { BORROWED_NAMES } from './names';
import { copilotSample } from './payloads';
import { copilotRunning, PLUGIN_DATA, PLUGIN_ROOTS } from './running';

const SECONDS: Shape = { type: 'number', above: 0 };

const TIMEOUTS: readonly HandlerField[] = [
  { name: 'timeoutSec', shape: SECONDS, description: 'Seconds until the hook is cancelled. The action then goes on.' },
  { name: 'timeout', shape: SECONDS, description: 'Another name for timeoutSec, which wins when both are there.' },
];

const forSystem = (name: string, system: string): HandlerField => ({
  name,
  shape: STRING,
  description: `The command to run on ${system} instead.`,
});

export const copilot: Host = {
  id: 'copilot',
  name: 'GitHub Copilot',
  version: '1.0.102',
  program: { name: 'copilot', package: '@github/copilot' },
  afterInstall:
    "Copilot runs a repository's hooks only in a folder that you trust. With -p, pass --trust-folder if you have not trusted it before.",
  folderTrustGap,
  events: copilotEvents,
  handlers: [
    {
      type: 'command',
      description: 'Runs a command at the top of the repository, with the payload on stdin.',
      defaultTimeout: 30,
      fields: [
        { name: 'bash', shape: STRING, required: true, description: 'A command for bash, on Linux and macOS.' },
        { name: 'powershell', shape: STRING, description: 'A command for PowerShell, on Windows.' },
        {
          name: 'command',
          shape: STRING,
          description: 'A command for both shells, where they have none of their own.',
        },
        { name: 'exec', shape: STRING, description: 'A program to start without a shell.' },
        { name: 'args', shape: STRINGS, description: 'The arguments of exec.' },
        { name: 'cwd', shape: STRING, description: 'The folder to start in, from the top of the repository.' },
        { name: 'env', shape: STRING_MAP, description: 'Variables to add. Their values are not expanded.' },
        ...TIMEOUTS,
        forSystem('linux', 'Linux'),
        forSystem('osx', 'macOS'),
        forSystem('windows', 'Windows'),
      ],
    },
    {
      type: 'http',
      description: 'Posts the payload to an address.',
      defaultTimeout: 30,
      fields: [
        { name: 'url', shape: { type: 'string', format: 'url' }, required: true, description: 'Where to post it.' },
        { name: 'headers', shape: STRING_MAP, description: 'Headers of the request.' },
        { name: 'allowedEnvVars', shape: STRINGS, description: 'The variables that headers may name.' },
        ...TIMEOUTS,
      ],
    },
    {
      type: 'prompt',
      description: 'Types a prompt for the user, when a new interactive session starts.',
      defaultTimeout: 30,
      fields: [{ name: 'prompt', shape: STRING, required: true, description: 'A message or a slash command.' }],
    },
  ],
  commonInputFields: ['timestamp', 'cwd'],
  commonAnswerFields: [],
  answersAtTopLevel: true,
  answers: copilotAnswers,
  running: copilotRunning,
  matching: copilotMatching,
  files: copilotFiles,
  sample: copilotSample,
  porting: {
    mcp: { prefix: '', separator: '-' },
    caveats: {
      'before-tool': 'If the hook fails, Copilot refuses the call.',
      'permission-request': 'If the hook fails, Copilot refuses the permission.',
      prompt: "Copilot also runs it for a subagent's task.",
      stop: 'Copilot also runs it when a subagent stops.',
    },
  },
  exits: {
    success: 'The action goes on, unless the JSON on stdout says otherwise.',
    failure: 'Before a tool and on a permission request, the call is refused. Elsewhere the failure is only logged.',
  },
  tools: [...new Set(BORROWED_NAMES.values()), ...UNRENAMED_TOOLS],
  toolAliases: { ...Object.fromEntries(BORROWED_NAMES), Task: 'Agent' },
  absentTools: { MultiEdit: 'Edit', NotebookEdit: 'Edit', PowerShell: 'Bash', Monitor: 'Bash', Skill: 'skill' },
  variables: [
    { name: 'COPILOT_PROJECT_DIR', description: 'The top of the repository.', isProject: true },
    { name: 'CLAUDE_PROJECT_DIR', description: 'The same as COPILOT_PROJECT_DIR.', isProject: true },
    { name: 'COPILOT_HOOK_DIR', description: 'The folder of the hook file, for one in .github/hooks or a plugin.' },
    ...PLUGIN_ROOTS.map((name) => ({
      name,
      description: "The plugin's folder.",
      pluginOnly: true as const,
      isPluginRoot: true as const,
    })),
    ...PLUGIN_DATA.map((name) => ({
      name,
      description: "A folder for the plugin's own data.",
      pluginOnly: true as const,
    })),
    { name: 'COPILOT_CLI', description: "Always 1, in the agent's own commands too." },
  ],
};
