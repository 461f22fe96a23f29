// Where no release note names a field or type, `since` is the oldest release that was seen to have it.
import { BOOLEAN, MCP_TOOL_FIELDS, STRING, STRINGS, type HandlerField, type HandlerModel, type Shape } from '../model';

const ANY: Shape = { type: 'any' };

const COMMON: readonly HandlerField[] = [
  {
    name: 'if',
    since: '2.1.85',
    shape: STRING,
    description:
      'One permission rule, such as Bash(git *), that the tool call must match. On other events the hook never runs.',
  },
  {
    name: 'timeout',
    since: '1.0.41',
    shape: { type: 'number', above: 0 },
    description: 'Seconds until the hook is cancelled.',
  },
  { name: 'statusMessage', since: '2.0.55', shape: STRING, description: 'What the spinner says while the hook runs.' },
  { name: 'once', since: '2.1.0', shape: BOOLEAN, description: 'Run once a session. Works in a skill only.' },
];
const ON_FAILURE: HandlerField = {
  name: 'onFailure',
  since: '2.1.295',
  shape: { type: 'string', values: ['continue', 'block'] },
  description: 'Whether a crash or a timeout blocks the action.',
};
const PROMPT: readonly HandlerField[] = [
  { name: 'prompt', shape: STRING, required: true, description: 'What to ask. $ARGUMENTS stands for the payload.' },
  { name: 'model', since: '2.0.41', shape: STRING, description: 'The model that answers.' },
];

export const claudeHandlers: readonly HandlerModel[] = [
  {
    type: 'command',
    since: '1.0.38',
    description: 'Runs a command, with the payload on stdin.',
    defaultTimeout: 600,
    unpublished: { holdsTools: BOOLEAN, rewakeMessage: STRING, rewakeSummary: STRING, cloud: ANY, startsIn: ANY },
    fields: [
      {
        name: 'command',
        shape: STRING,
        required: true,
        description: 'A shell command, or with args the program alone.',
      },
      {
        name: 'args',
        since: '2.1.139',
        shape: STRINGS,
        description: 'Arguments for the program, which then starts without a shell.',
      },
      {
        name: 'shell',
        since: '2.1.81',
        shape: { type: 'string', values: ['bash', 'powershell'] },
        description: 'The shell. On Linux and macOS, "bash" runs /bin/sh.',
      },
      {
        name: 'async',
        since: '2.1.19',
        shape: BOOLEAN,
        description: 'Run in the background. The hook then cannot block.',
      },
      {
        name: 'asyncRewake',
        since: '2.1.77',
        shape: BOOLEAN,
        description: 'Run in the background, and start a turn on exit 2.',
      },
      ON_FAILURE,
      ...COMMON,
    ],
  },
  {
    type: 'http',
    since: '2.1.63',
    description: 'Posts the payload to a URL, and reads the body as the answer.',
    unpublished: { cloud: ANY },
    defaultTimeout: 600,
    fields: [
      {
        name: 'url',
        shape: { type: 'string', format: 'url' },
        required: true,
        description: 'Where to post the payload.',
      },
      {
        name: 'headers',
        shape: { type: 'object', others: STRING },
        description: 'Request headers. Values may name the variables in allowedEnvVars.',
      },
      {
        name: 'allowedEnvVars',
        since: '2.1.77',
        shape: STRINGS,
        description: 'Variables that headers may use. Others become empty.',
      },
      ON_FAILURE,
      ...COMMON,
    ],
  },
  {
    type: 'mcp_tool',
    since: '2.1.118',
    description: 'Calls a tool of a connected MCP server.',
    defaultTimeout: 600,
    fields: [...MCP_TOOL_FIELDS, { ...ON_FAILURE, tolerates: 'any' }, ...COMMON],
  },
  {
    type: 'prompt',
    since: '2.0.30',
    description: 'Asks a model for a yes or a no.',
    defaultTimeout: 30,
    fields: [
      ...PROMPT,
      {
        name: 'continueOnBlock',
        since: '2.1.139',
        shape: BOOLEAN,
        description: 'After a no, hand the reason to the agent and go on.',
      },
      ...COMMON,
    ],
  },
  {
    type: 'agent',
    since: '2.0.55',
    description: 'Starts a subagent that can use tools before it decides.',
    defaultTimeout: 60,
    fields: [...PROMPT, ...COMMON],
  },
];
