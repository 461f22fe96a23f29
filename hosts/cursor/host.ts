import { dirname } from 'node:path';
import { regexMatcher } from '../behaviour/matching';
import { refuseToRun } from '../behaviour/running';
import type { Host } from '../host';
import { BOOLEAN, STRING, words, type HandlerField } from '../model';
import { cursorAnswers } from './answers';
import { cursorEvents } from './events';
import { cursorFiles } from './files';
import { cursorSample } from './samples';
import { cursorWire } from './wire';

const COMMON: readonly HandlerField[] = [
  { name: 'timeout', shape: { type: 'number', above: 0 }, description: 'Seconds until the hook is cancelled.' },
  {
    name: 'failClosed',
    shape: BOOLEAN,
    description: 'Whether a crash, a timeout or empty output blocks the action. By default the action goes on.',
  },
  {
    name: 'loop_limit',
    shape: { type: 'union', options: [{ type: 'number', integer: true, min: 0 }, { type: 'null' }] },
    description: 'How many follow-ups a stop hook may send: 5 by default, and any number for null.',
  },
];

export const cursor: Host = {
  id: 'cursor',
  name: 'Cursor',
  version: '(September 2026)',
  fromDocs: true,
  events: cursorEvents,
  handlers: [
    {
      type: 'command',
      description: 'Runs a command, with the payload on stdin.',
      fields: [
        {
          name: 'command',
          shape: STRING,
          required: true,
          description: "A shell command. A project's starts in the project's folder, and yours in ~/.cursor.",
        },
        ...COMMON,
      ],
    },
    {
      type: 'prompt',
      description: 'Asks a model whether the action may go on.',
      fields: [
        { name: 'prompt', shape: STRING, required: true, description: 'The question for the model.' },
        { name: 'model', shape: STRING, description: 'The model to ask, in place of the usual one.' },
        ...COMMON,
      ],
    },
  ],
  commonInputFields:
    words(`hook_event_name cursor_version workspace_roots user_email conversation_id generation_id model
    model_id model_params transcript_path`),
  commonAnswerFields: [],
  answersAtTopLevel: true,
  exits: {
    success: 'The action goes on, unless the JSON on stdout says otherwise.',
    failure: 'The failure is logged and the action goes on, unless "failClosed" is set.',
  },
  tools: cursorWire.tools.map(({ name }) => name),
  toolAliases: {},
  absentTools: { Bash: 'Shell', Edit: 'Write', MultiEdit: 'Write', NotebookEdit: 'Write', Agent: 'Task' },
  variables: [
    { name: 'CURSOR_PROJECT_DIR', description: "The workspace's folder.", isProject: true },
    { name: 'CLAUDE_PROJECT_DIR', description: 'The same as CURSOR_PROJECT_DIR.', isProject: true },
    { name: 'CURSOR_PLUGIN_ROOT', description: "The plugin's folder, for a hook of a Cursor plugin." },
    { name: 'CURSOR_VERSION', description: "Cursor's release." },
    { name: 'CURSOR_USER_EMAIL', description: "The user's address, when signed in." },
    { name: 'CURSOR_TRANSCRIPT_PATH', description: 'The file that holds the conversation, if one is kept.' },
    { name: 'CURSOR_CODE_REMOTE', description: 'Set in a remote workspace.' },
  ],
  files: cursorFiles,
  matching: {
    summary: 'Anything else is an unanchored regex.',
    parse: (_event, matcher) => (matcher === '*' ? { kind: 'all' } : regexMatcher(() => new RegExp(matcher))),
  },
  answers: cursorAnswers,
  running: {
    marks: (payload) => 'cursor_version' in payload,
    startFolder: (_payload, _cwd, project) => project,
    fixedFolder: ({ scope, file, owner }) =>
      owner ? undefined : scope === 'project' ? dirname(dirname(file)) : dirname(file),
    shell: () => refuseToRun('Cursor'),
    variables: () => refuseToRun('Cursor'),
    windowsShell: 'powershell',
    streams: 'pipes',
  },
  sample: cursorSample,
  porting: {
    mcp: { prefix: 'MCP:' },
    variants: {
      beforeShellExecution: { of: 'before-tool', tool: 'shell' },
      afterShellExecution: { of: 'after-tool', tool: 'shell' },
      beforeMCPExecution: { of: 'before-tool', tool: 'mcp' },
      afterMCPExecution: { of: 'after-tool', tool: 'mcp' },
      beforeReadFile: { of: 'before-tool', tool: 'read' },
      afterFileEdit: { of: 'after-tool', tool: 'edit' },
    },
    failClosed: { field: 'failClosed', value: true },
    caveats: {
      'before-tool': 'Cursor refuses the call if the hook exits 0 and prints anything but a JSON answer.',
      stop: 'Cursor sends at most 5 follow-ups, unless "loop_limit" says otherwise.',
    },
  },
};
